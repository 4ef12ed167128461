// Reads glTF's accessors: interleaved, sparse, normalised or quantised. Every range and number is checked.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "rasterizer/formats/gltf/document.hpp"

namespace kiln::gltf {

// Which of an accessor's elements to read.
struct Range {
  static constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
  std::size_t first = 0, count = all;
};

class Accessors {
 public:
  explicit Accessors(const Document& document);

  std::size_t count(int accessor) const;
  int components(int accessor) const;

  // Element is float or a struct of floats. Components that the accessor lacks keep their value from `fill`.
  template <class Element>
  std::vector<Element> read(int accessor, Range range = {}, const Element* fill = nullptr) {
    constexpr int width = sizeof(Element) / sizeof(float);
    range = claim(accessor, range, fill ? width - 1 : width, width);
    std::vector<Element> values;
    values.reserve(range.count + 1);  // Mesh appends one.
    values.resize(range.count, fill ? *fill : Element{});
    decode(accessor, range, reinterpret_cast<float*>(values.data()), width);
    return values;
  }

  // All components in a row.
  std::vector<float> read_flat(int accessor);
  std::vector<std::uint32_t> read_indices(int accessor);

 private:
  // Checks the accessor's type and extent, and counts the memory. Returns `range` with its count filled in.
  Range claim(int accessor, Range range, int fewest_components, int most_components);
  template <class Number>
  void decode(int accessor, Range range, Number* out, int out_stride) const;

  const Document& document_;
  std::size_t bytes_left_;
};

}  // namespace kiln::gltf
