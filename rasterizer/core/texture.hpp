// A texture as shaders see it. image/mip_chain.hpp owns the texels.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rasterizer/core/vector.hpp"

namespace kiln {

enum class Filter : std::uint8_t { nearest, linear, trilinear };
enum class Wrap : std::uint8_t { clamp, repeat, mirror };

// Linear light and straight alpha in 15 bits, so that the difference of two texels fits in 16.
struct Texel {
  static constexpr int one = 32767;
  std::int16_t r, g, b, a;
};

// For light of any brightness, and for images with more than 8 bits a channel.
struct FloatTexel {
  float r, g, b, a;
};

// The lowest and highest alpha of some texels, from 0 to 255.
struct AlphaRange {
  std::uint8_t lowest, highest;
};

// Where the mip levels of one cell lie. Rows run bottom to top, and each level has a one-texel border that
// holds what the wrap mode would read there: the four texels of a bilinear fetch are then always neighbours.
struct TextureLayout {
  static constexpr int max_levels = 16;
  alignas(64) float width[max_levels];
  alignas(64) float height[max_levels];
  alignas(64) std::int32_t origin[max_levels];  // The index of texel (0,0).
  alignas(64) std::int32_t stride[max_levels];  // From one row to the next.
  int levels;
  int columns, rows;  // The cells of a sprite sheet; 1 and 1 otherwise.
  std::size_t cell_texels;
  Wrap wrap_u, wrap_v;
  bool opaque;          // Every alpha is 1.
  const Texel* texels;  // One of these two is null.
  const FloatTexel* float_texels;
  // For cutouts, or null. From level 1 on, beside each texel: the range of the finest level's alpha under the
  // square of four texels that has this one at its bottom left.
  const AlphaRange* alpha_ranges;
};

// Which of a mesh's UVs a texture uses, and how they are moved first.
struct UvMapping {
  vec2 u_axis{1, 0}, v_axis{0, 1}, offset{0, 0};
  int set = 0;
};

// A texture that is not set reads as opaque white.
struct Texture {
  const TextureLayout* layout = nullptr;
  std::size_t first_texel = 0;  // Of its cell.
  Filter filter = Filter::trilinear;
  std::uint8_t anisotropy = 1;  // The most trilinear samples to take along a slanted footprint.
  UvMapping mapping;

  explicit operator bool() const { return layout != nullptr; }
  int columns() const { return layout ? layout->columns : 1; }
  int rows() const { return layout ? layout->rows : 1; }

  // One cell of a sprite sheet as a texture of its own. Rows count from the top; both numbers wrap around.
  Texture cell(int column, int row) const {
    if (!layout) return *this;
    const auto wrapped = [](int i, int count) {
      return static_cast<std::size_t>((i % count + count) % count);
    };
    Texture one = *this;
    one.first_texel = (wrapped(row, rows()) * columns() + wrapped(column, columns())) * layout->cell_texels;
    return one;
  }
};

}  // namespace kiln
