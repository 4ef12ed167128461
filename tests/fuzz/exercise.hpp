// What the fuzzers share. Bad input may throw kiln::Error; anything else that goes wrong is a finding.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "rasterizer/scene/prepared_scene.hpp"
#include "tests/support/paths.hpp"

namespace kiln::fuzz {

// Stops the fuzzer unless the claim holds.
void require(bool holds, const char* claim);

const EffectSet& effects();

// A folder for the files under test. It already holds a small picture, a.png.
const test::TempDir& folder();

// Loads a scene file or model, draws it small, and explains one pixel. `choices` picks the moment and view.
void load_and_draw(const std::filesystem::path& file, std::size_t choices);

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace kiln::fuzz
