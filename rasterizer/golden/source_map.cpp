#include "rasterizer/golden/source_map.hpp"

#include <algorithm>
#include <bit>

#include "rasterizer/core/error.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/png_chunks.hpp"

namespace kiln::golden {
namespace {

// The encoded map is itself a PNG: its pixels are the list numbers, and two chunks hold the tables.
constexpr std::string_view names_chunk = "naMe", links_chunk = "liNk";

// Inverted, so that the pixels of any usual map are opaque and need three bytes.
Rgba8 to_pixel(std::uint32_t list) { return std::bit_cast<Rgba8>(~list); }
std::uint32_t to_list(Rgba8 pixel) { return ~std::bit_cast<std::uint32_t>(pixel); }

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) throw Error("the source map is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}
std::uint32_t take_number(std::string_view& bytes) { return png::read_big_endian(take(bytes, 4)); }
std::string take_text(std::string_view& bytes) { return std::string(take(bytes, take_number(bytes))); }

}  // namespace

std::uint32_t SourceMap::number_of(const Source& source) {
  const auto [entry, is_new] = source_numbers_.try_emplace(source, sources_.size());
  if (is_new) sources_.push_back(source);
  return entry->second;
}

void SourceMap::add(int x, int y, std::uint32_t source) {
  std::uint32_t& list = lists_.at(x, y);
  for (std::uint32_t at = list; at != 0; at = links_[at].rest) {
    if (links_[at].source == source) return;
  }
  const auto [entry, is_new] = link_numbers_.try_emplace({source, list}, links_.size());
  if (is_new) links_.push_back(entry->first);
  list = entry->second;
}

std::string SourceMap::encode() const {
  std::string names, links;
  for (const Source& source : sources_) {
    for (const std::string& name : {source.object, source.material, source.effect}) {
      names += png::big_endian(name.size()) + name;
    }
  }
  for (std::size_t i = 1; i < links_.size(); ++i) {
    links += png::big_endian(links_[i].source) + png::big_endian(links_[i].rest);
  }
  Image image(lists_.width, lists_.height);
  std::transform(lists_.pixels.begin(), lists_.pixels.end(), image.pixels.begin(), to_pixel);
  return png::with_chunks(encode_png(image), {{names_chunk, names}, {links_chunk, links}});
}

std::optional<SourceMap> SourceMap::decode(std::string_view bytes) try {
  const Image image = decode_image(bytes, "");
  const std::vector<png::Chunk> chunks = png::split(bytes, "");
  SourceMap map(image.width, image.height);
  for (std::string_view names = png::find(chunks, names_chunk).value_or(""); !names.empty();) {
    map.number_of({take_text(names), take_text(names), take_text(names)});  // Braces fix the order.
  }
  for (std::string_view links = png::find(chunks, links_chunk).value_or(""); !links.empty();) {
    const Link link{take_number(links), take_number(links)};
    if (link.source >= map.sources_.size() || link.rest >= map.links_.size()) return std::nullopt;
    map.links_.push_back(link);
  }
  std::vector<std::uint32_t>& lists = map.lists_.pixels;
  std::transform(image.pixels.begin(), image.pixels.end(), lists.begin(), to_list);
  if (*std::max_element(lists.begin(), lists.end()) >= map.links_.size()) return std::nullopt;
  return map;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace kiln::golden
