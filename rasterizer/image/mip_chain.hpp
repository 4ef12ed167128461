#pragma once

#include "rasterizer/core/texture.hpp"
#include "rasterizer/image/image.hpp"
#include "rasterizer/platform/pages.hpp"

namespace kiln {

enum class TextureContent {
  color,         // sRGB. Alpha is ignored or unrelated, as on an opaque surface.
  shaped_color,  // sRGB, and alpha gives it a shape: the colour of transparent texels never shows.
  data,          // Numbers such as normals or roughness, taken as they are.
};

struct TextureOptions {
  TextureContent content = TextureContent::shaped_color;
  Filter filter = Filter::trilinear;
  Wrap wrap_u = Wrap::clamp, wrap_v = Wrap::clamp;
  int columns = 1, rows = 1;  // A sprite sheet's cells. Each gets mip levels of its own.

  auto operator<=>(const TextureOptions&) const = default;
};

// An image made ready for sampling.
class MipChain {
 public:
  // Throws Error if the image is too large or does not divide into the cells.
  MipChain(const Image& image, const TextureOptions& options);
  MipChain(const MipChain&) = delete;
  MipChain& operator=(const MipChain&) = delete;

  // Valid as long as this chain is.
  Texture texture() const;

 private:
  TextureLayout layout_{};
  Filter filter_;
  Pages<Texel> texels_;
};

}  // namespace kiln
