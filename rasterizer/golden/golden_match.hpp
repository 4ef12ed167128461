#pragma once

#include <filesystem>
#include <string>

#include "rasterizer/image/image.hpp"
#include "rasterizer/image/tolerance.hpp"

namespace kiln::golden {

struct Match {
  bool passed = false;
  std::string findings;
};

// What a test framework's assertion needs: compares an image with `folder`/`name`.png, or updates that file
// if KILN_UPDATE_GOLDENS is 1. A failure leaves a report at golden-reports/`name`.html. Throws Error.
Match match_golden(const Image& image, const std::filesystem::path& folder, const std::string& name,
                   const Tolerance& tolerance = {});

}  // namespace kiln::golden
