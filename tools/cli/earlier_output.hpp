// The notes that kiln leaves in its PNGs, and what a later run can tell about a file that is already there.
#pragma once

#include <string_view>

#include "rasterizer/core/vector.hpp"
#include "tools/cli/output_pattern.hpp"

namespace kiln::cli {

// Adds notes that kiln wrote the file, and for which job. Other formats keep the stamp in the file's label.
std::string signed_png(std::string_view png, const std::string& stamp);

struct WantedFile {
  Format format;
  ivec2 size;
  int frames;
  std::string stamp;
};

// Whether --resume can keep the file. One that has no stamp is judged by the rest.
bool is_finished(const std::filesystem::path& path, const WantedFile& wanted);

// Whether a file is there that is not a signed PNG.
bool is_from_elsewhere(const std::filesystem::path& path);

}  // namespace kiln::cli
