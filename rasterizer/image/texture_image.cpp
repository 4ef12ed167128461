#include "rasterizer/image/texture_image.hpp"

#include <algorithm>

#include "rasterizer/core/color.hpp"

namespace kiln {
namespace {

template <class Channel>
FloatImage floats_of(const Grid<Rgba<Channel>>& image, TextureContent content) {
  constexpr int most = std::numeric_limits<Channel>::max();
  std::vector<float> colors(most + 1);
  for (int i = 0; i <= most; ++i)
    colors[i] = float(content == TextureContent::data ? double(i) / most : srgb_to_linear(double(i) / most));
  FloatImage floats(image.width, image.height);
  std::transform(image.pixels.begin(), image.pixels.end(), floats.pixels.begin(), [&](Rgba<Channel> pixel) {
    return Rgba<float>{colors[pixel.r], colors[pixel.g], colors[pixel.b], float(pixel.a) / most};
  });
  return floats;
}

FloatImage floats_of(const FloatImage& image, TextureContent) { return image; }

FloatImage floats_of(const PremultipliedImage& image, TextureContent content) {
  FloatImage floats = image;
  if (content == TextureContent::data) return floats;
  // A smaller alpha shows nothing, and dividing by it could overflow.
  constexpr float least_alpha = 1e-6f;
  for (Rgba<float>& pixel : floats.pixels) {
    if (pixel.a > least_alpha) pixel = {pixel.r / pixel.a, pixel.g / pixel.a, pixel.b / pixel.a, pixel.a};
  }
  return floats;
}

}  // namespace

FloatImage to_floats(const TextureImage& image, TextureContent content) {
  return std::visit([&](const auto& grid) { return floats_of(grid, content); }, image);
}

std::shared_ptr<const MipChain> make_mip_chain(const TextureImage& image, const TextureOptions& options) {
  if (std::holds_alternative<PremultipliedImage>(image))
    return std::make_shared<const MipChain>(to_floats(image, options.content), options);
  return std::visit([&](const auto& grid) { return std::make_shared<const MipChain>(grid, options); }, image);
}

}  // namespace kiln
