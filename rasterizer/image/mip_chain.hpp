#pragma once

#include <functional>
#include <span>

#include "rasterizer/core/texture.hpp"
#include "rasterizer/image/full_depth.hpp"
#include "rasterizer/platform/pages.hpp"

namespace kiln {

enum class TextureContent {
  color,         // Alpha is ignored or unrelated, as on an opaque surface.
  shaped_color,  // Alpha gives it a shape: the colour of transparent texels never shows.
  data,          // Numbers such as normals or roughness, which even in an 8-bit or 16-bit image are not sRGB.
};

struct TextureOptions {
  TextureContent content = TextureContent::shaped_color;
  Filter filter = Filter::trilinear;
  Wrap wrap_u = Wrap::clamp, wrap_v = Wrap::clamp;
  int columns = 1, rows = 1;  // A sprite sheet's cells. Each gets mip levels of its own.

  auto operator<=>(const TextureOptions&) const = default;
};

// An image made ready for sampling. One with more than 8 bits a channel gets float texels.
class MipChain {
 public:
  // Fills in texels from those of an image's row `y`, counted from the top, starting at column `x`.
  // It is called from several threads.
  template <class AnyTexel>
  using RowReader = std::function<void(int x, int y, std::span<AnyTexel> texels)>;

  // Throws Error if the image is too large or does not divide into the cells.
  template <class Pixel>
  MipChain(const Grid<Pixel>& image, const TextureOptions& options) : options_(options) {
    assign(image);
  }
  MipChain(const MipChain&) = delete;
  MipChain& operator=(const MipChain&) = delete;

  // These replace the image. A texture that was taken before shows the new one.
  void assign(const Image& image);
  void assign(const Image16& image);
  void assign(const FloatImage& image);
  void assign(int width, int height, const RowReader<FloatTexel>& read);

  // Valid as long as this chain is.
  Texture texture() const { return {.layout = &layout_, .filter = options_.filter}; }

 private:
  template <class AnyTexel>
  const AnyTexel* build(int width, int height, const RowReader<AnyTexel>& read);

  TextureLayout layout_{};
  TextureOptions options_;
  Pages<std::byte> memory_;
  std::size_t capacity_ = 0;
  Pages<AlphaRange> alpha_ranges_;
};

}  // namespace kiln
