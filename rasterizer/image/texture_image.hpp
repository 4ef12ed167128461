// The images that a texture can be made from.
#pragma once

#include <memory>

#include "rasterizer/image/mip_chain.hpp"

namespace kiln {

// As OpenEXR files hold them: colours are multiplied by alpha, but data is not.
struct PremultipliedImage : FloatImage {};

// With as many bits a channel as its file has.
using TextureImage = std::variant<Image, Image16, FloatImage, PremultipliedImage>;

// As texels hold them: linear light or plain numbers, with straight alpha.
FloatImage to_floats(const TextureImage& image, TextureContent content);

// Throws as MipChain's constructor does.
std::shared_ptr<const MipChain> make_mip_chain(const TextureImage& image, const TextureOptions& options);

// A shared pointer to any one of those images, or to a TextureImage.
class SharedImage {
 public:
  SharedImage(std::nullptr_t = nullptr) {}
  template <class AnyImage>
  SharedImage(std::shared_ptr<AnyImage> image) : image_(std::move(image)), filter_(filter<AnyImage>) {}

  explicit operator bool() const { return image_ != nullptr; }
  const void* address() const { return image_.get(); }
  std::shared_ptr<const MipChain> mip_chain(const TextureOptions& options) const {
    return filter_(image_.get(), options);
  }

 private:
  template <class AnyImage>
  static std::shared_ptr<const MipChain> filter(const void* address, const TextureOptions& options) {
    const auto& image = *static_cast<const AnyImage*>(address);
    if constexpr (std::is_same_v<const AnyImage, const TextureImage>) {
      return make_mip_chain(image, options);
    } else {
      return std::make_shared<const MipChain>(image, options);
    }
  }

  std::shared_ptr<const void> image_;
  std::shared_ptr<const MipChain> (*filter_)(const void*, const TextureOptions&) = nullptr;
};

}  // namespace kiln
