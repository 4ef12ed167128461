// A baseline is an ordinary PNG, with notes in it on where it came from.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "rasterizer/golden/result.hpp"

namespace kiln::golden {

// An image that is up for comparison with its baseline.
struct Candidate {
  Image image;
  // These two only for a frame of a scene. The map is asked for after a failure, or for a new baseline.
  std::filesystem::path scene;
  std::function<SourceMap()> map_sources;
};

struct BaselineOptions {
  bool update = false;         // Write a baseline that is missing or does not match.
  bool keep_pictures = false;  // Of whatever does not pass, for the HTML report.
};

// Throws Error if the baseline cannot be read or written.
Result check_baseline(const Candidate& candidate, const std::filesystem::path& baseline,
                      const Tolerance& tolerance, const BaselineOptions& options);

// Whether KILN_UPDATE_GOLDENS asks for an update.
bool environment_wants_update();

struct Provenance {
  bool written_by_kiln = false;  // Under this name: somebody's copy of a baseline is theirs.
  std::filesystem::path scene;   // Empty if it is not a scene's frame.
};

Provenance read_provenance(const std::filesystem::path& baseline);

}  // namespace kiln::golden
