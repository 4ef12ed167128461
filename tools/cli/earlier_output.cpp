#include "tools/cli/earlier_output.hpp"

#include <algorithm>
#include <functional>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/fingerprint.hpp"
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

// An editor may keep the notes of a picture that it crops or cuts.
bool is_wanted_png(const Chunks& chunks, const WantedFile& wanted) {
  const auto starts_frame = [](const png::Chunk& chunk) { return chunk.type == "fcTL"; };
  return png::find(chunks, "tEXt", stamp_key) == wanted.stamp &&
         chunks.front().data.starts_with(png::big_endian(wanted.size.x) + png::big_endian(wanted.size.y)) &&
         (wanted.format == Format::png ||
          std::count_if(chunks.begin(), chunks.end(), starts_frame) == wanted.frames);
}

fs::path receipt_path(const fs::path& file) { return file.parent_path() / ".kiln-stamps" / file.filename(); }

std::string receipt(const fs::path& file, const std::string& stamp) {
  return stamp + " " + Fingerprint().add_file(file).text() + "\n";
}

bool has_receipt(const fs::path& file, const std::string& stamp) try {
  if (!fs::is_regular_file(receipt_path(file))) return false;
  const std::string found = read_file(receipt_path(file));
  return found.starts_with(stamp) && found == receipt(file, stamp);
} catch (const Error&) {
  return false;
}

}  // namespace

std::string signed_png(std::string_view png, const std::string& stamp) {
  return png::with_chunks(png, {{"tEXt", signature}, {"tEXt", std::string(stamp_key) + stamp}});
}

void sign_and_finish(ApngWriter& writer, const std::string& stamp) {
  writer.finish({{"tEXt", signature}, {"tEXt", std::string(stamp_key) + stamp}});
}

void commit_with_receipt(OutputFile& file, const fs::path& path, const std::string& stamp) {
  const bool is_stream = file.draft_path().empty();
  const std::string text = receipt(file.draft_path(), stamp);
  file.commit();
  if (!is_stream) write_file(receipt_path(path), text);
}

bool is_finished(const fs::path& path, const WantedFile& wanted) {
  if (!fs::is_regular_file(path)) return false;
  if (wanted.format != Format::png && wanted.format != Format::apng) return has_receipt(path, wanted.stamp);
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
