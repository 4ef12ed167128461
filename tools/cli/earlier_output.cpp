#include "tools/cli/earlier_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "rasterizer/core/error.hpp"
#include "rasterizer/image/image.hpp"
#include "rasterizer/image/png_chunks.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using Chunks = std::vector<png::Chunk>;

constexpr std::string_view signature = "Software\0kiln"sv;
constexpr std::string_view stamp_key = "kiln job\0"sv;

bool is_sound_png(const fs::path& path, const std::function<bool(const Chunks&)>& also) try {
  return also(png::split(read_file(path), path.string()));
} catch (const Error&) {
  return false;
}

bool is_wanted_png(const Chunks& chunks, const WantedFile& wanted) {
  const auto starts_frame = [](const png::Chunk& chunk) { return chunk.type == "fcTL"; };
  return png::find(chunks, "tEXt", stamp_key).value_or(wanted.stamp) == wanted.stamp &&
         chunks.front().data.starts_with(png::big_endian(wanted.size.x) + png::big_endian(wanted.size.y)) &&
         (wanted.format == Format::png ||
          std::count_if(chunks.begin(), chunks.end(), starts_frame) == wanted.frames);
}

// The file's length gives the number of channels, which its header must bear out.
bool is_whole_npy(const std::string& file, ivec2 size) {
  constexpr std::size_t header = 128;
  const std::size_t channel = sizeof(float) * size.x * size.y;
  if (file.size() <= header || (file.size() - header) % channel != 0) return false;
  const std::size_t channels = (file.size() - header) / channel;
  const std::string shape =
      fmt::format("({}, {}{})", size.y, size.x, channels > 1 ? fmt::format(", {}", channels) : "");
  return file.substr(0, header).find(shape) != std::string::npos;
}

}  // namespace

std::string signed_png(std::string_view png, const std::string& stamp) {
  return png::with_chunks(png, {{"tEXt", signature}, {"tEXt", std::string(stamp_key) + stamp}});
}

bool is_finished(const fs::path& path, const WantedFile& wanted) {
  if (!fs::is_regular_file(path) || read_label(path).value_or(wanted.stamp) != wanted.stamp) return false;
  if (wanted.format == Format::npy) return is_whole_npy(read_file(path), wanted.size);
  if (wanted.format == Format::rgba)
    return fs::file_size(path) == sizeof(Rgba8) * wanted.size.x * wanted.size.y * wanted.frames;
  return is_sound_png(path, [&](const Chunks& chunks) { return is_wanted_png(chunks, wanted); });
}

bool is_from_elsewhere(const fs::path& path) {
  const auto is_signed = [](const Chunks& chunks) {
    return png::find(chunks, "tEXt", signature).has_value();
  };
  std::error_code missing;
  return fs::is_regular_file(path, missing) && !is_sound_png(path, is_signed);
}

}  // namespace kiln::cli
