// The stamps that kiln leaves on its files, and what a later run can tell about a file that is already there.
#pragma once

#include <string_view>

#include "rasterizer/core/vector.hpp"
#include "rasterizer/image/apng.hpp"
#include "tools/cli/output_pattern.hpp"

namespace kiln::cli {

// These add notes that kiln wrote the file, and for which job.
std::string signed_png(std::string_view png, const std::string& stamp);
void sign_and_finish(ApngWriter& writer, const std::string& stamp);

// For a format that has no room for a note. The stamp goes in a receipt, .kiln-stamps/NAME beside the file,
// together with a fingerprint of the bytes, so that it vouches for no other file of that name.
void commit_with_receipt(OutputFile& file, const std::filesystem::path& path, const std::string& stamp);

struct WantedFile {
  Format format;
  ivec2 size;
  int frames;
  std::string stamp;
};

// Whether --resume can keep the file: it is whole, and has this job's stamp.
bool is_finished(const std::filesystem::path& path, const WantedFile& wanted);

// Whether a file is there that is not a signed PNG.
bool is_from_elsewhere(const std::filesystem::path& path);

}  // namespace kiln::cli
