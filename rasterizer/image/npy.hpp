// Arrays in NumPy's .npy format, top row first, for write_file().
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace kiln {

// The shape is (height, width), or (height, width, channels) if there are several values for each pixel.
std::string encode_npy(std::span<const float> values, int width, int height);
std::string encode_npy(std::span<const std::int32_t> values, int width, int height);

}  // namespace kiln
