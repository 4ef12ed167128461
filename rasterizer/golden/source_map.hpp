#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rasterizer/image/image.hpp"

namespace kiln::golden {

struct Source {
  std::string object, material, effect;
  auto operator<=>(const Source&) const = default;
};

// The surfaces that show in each pixel of a frame: one for most, several at edges and through glass.
// A baseline keeps its frame's map, so that a surface can be blamed where it no longer is.
class SourceMap {
 public:
  SourceMap(int width, int height) : lists_(width, height) {}

  std::uint32_t number_of(const Source& source);
  void add(int x, int y, std::uint32_t source);

  const std::vector<Source>& sources() const { return sources_; }
  bool fits(int width, int height) const { return lists_.width == width && lists_.height == height; }
  template <class Visit>
  void for_each_source(std::size_t pixel, Visit visit) const {
    for (std::uint32_t at = lists_.pixels[pixel]; at != 0; at = links_[at].rest) visit(links_[at].source);
  }

  std::string encode() const;
  // Nothing if the bytes are not such a map.
  static std::optional<SourceMap> decode(std::string_view bytes);

 private:
  // Pixels share linked lists of sources, so that each needs only one number. Link 0 is the empty list.
  struct Link {
    std::uint32_t source = 0, rest = 0;
    auto operator<=>(const Link&) const = default;
  };

  Grid<std::uint32_t> lists_;
  std::vector<Link> links_{1};
  std::vector<Source> sources_;
  std::map<Link, std::uint32_t> link_numbers_;
  std::map<Source, std::uint32_t> source_numbers_;
};

}  // namespace kiln::golden
