#include "rasterizer/image/exr.hpp"

#include <tinyexr.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "rasterizer/core/error.hpp"

namespace kiln {

std::string encode_exr(const FloatImage& image) {
  return encode_exr({reinterpret_cast<const float*>(image.pixels.data()), 4 * image.pixels.size()},
                    image.width, image.height, "RGBA", true);
}

std::string encode_exr(std::span<const float> values, int width, int height, std::string_view channels,
                       bool times_alpha) {
  const std::size_t pixels = static_cast<std::size_t>(width) * height, count = channels.size();
  if (pixels == 0 || values.size() != pixels * count)
    throw std::invalid_argument("encode_exr: the values do not fill the image");

  // The format wants each channel by itself, in the order of their names.
  std::string names(channels);
  std::sort(names.begin(), names.end());
  std::vector<float> planes(values.size());
  std::vector<unsigned char*> starts;
  std::vector<EXRChannelInfo> infos(count);
  for (std::size_t c = 0; c < count; ++c) {
    const std::size_t source = channels.find(names[c]);
    const bool by_alpha = times_alpha && count == 4 && source < 3;
    for (std::size_t i = 0; i < pixels; ++i)
      planes[c * pixels + i] = values[i * count + source] * (by_alpha ? values[i * count + 3] : 1);
    starts.push_back(reinterpret_cast<unsigned char*>(&planes[c * pixels]));
    infos[c].name[0] = names[c];
  }

  std::vector<int> types(count, TINYEXR_PIXELTYPE_FLOAT);
  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = int(count);
  header.channels = infos.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  // zlib would take fifty times as long as drawing the frame.
  header.compression_type = TINYEXR_COMPRESSIONTYPE_NONE;
  EXRImage image;
  InitEXRImage(&image);
  image.images = starts.data();
  image.num_channels = int(count);
  image.width = width;
  image.height = height;

  unsigned char* bytes = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, void (*)(void*)> owned(bytes, std::free);
  if (size == 0) throw Error("cannot encode the OpenEXR file");
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace kiln
