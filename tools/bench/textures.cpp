#include "tools/bench/textures.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "rasterizer/core/vector.hpp"

namespace kiln::bench {
namespace {

// In 0..1.
float hash(int x, int y) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(x) * 0x9e3779b1U ^ static_cast<std::uint32_t>(y) * 0x85ebca77U;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
  bits = (bits ^ bits >> 12) * 0x297a2d39U;
  return static_cast<float>(bits >> 8) * 0x1p-24f;
}

// Value noise in 0..1, from blobs of `size` texels down to single ones.
float clouds(int x, int y, int size) {
  float sum = 0, weights = 0;
  for (float weight = 1; size > 0; size /= 2, weight *= 0.6f) {
    const int column = x / size, row = y / size;
    const vec2 within = vec2(ivec2(x % size, y % size)) / static_cast<float>(size);
    const auto along = [&](int j) {
      return std::lerp(hash(column + size, j), hash(column + size + 1, j), within.x);
    };
    sum += weight * std::lerp(along(row), along(row + 1), within.y);
    weights += weight;
  }
  return sum / weights;
}

template <class Painter>
Image paint(int side, Painter color_at) {
  Image image(side, side);
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0f, 1.0f)));
  };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const vec4 color = color_at(x, y);
      image.at(x, y) = {byte(color.x), byte(color.y), byte(color.z), byte(color.w)};
    }
  }
  return image;
}

}  // namespace

Image paint_landscape() {
  return paint(1024, [](int x, int y) {
    const float height = clouds(x, y, 128);
    const vec3 ground = height < 0.45f  ? vec3(0.2f, 0.45f, 0.8f)
                        : height < 0.6f ? vec3(0.35f, 0.65f, 0.25f)
                                        : vec3(0.8f, 0.7f, 0.55f);
    return vec4(ground * (0.55f + 0.9f * clouds(x, y, 16)), 1);
  });
}

Image paint_bricks() {
  return paint(512, [](int x, int y) {
    const int row = y / 32, along = (x + row % 2 * 32) % 512;
    const bool is_mortar = y % 32 < 3 || along % 64 < 3;
    const vec3 base = is_mortar ? vec3(0.55f) : vec3(0.75f + 0.25f * hash(along / 64, row));
    return vec4(base * (0.75f + 0.35f * clouds(x, y, 8)), 1);
  });
}

Image paint_mist() {
  return paint(1024, [](int x, int y) {
    const vec3 tint(clouds(x + 1024, y, 128), clouds(x, y + 1024, 128), clouds(x + 2048, y, 128));
    return vec4(tint * 2.0f - 0.3f, std::clamp(2 * clouds(x, y, 128) - 0.7f, 0.05f, 0.7f));
  });
}

Image paint_walkers() {
  return paint(128, [](int x, int y) {
    const int step = x / 32, view = y / 32, u = x % 32 - 16, v = y % 32;
    const bool is_head = u * u + (v - 7) * (v - 7) < 40;
    const bool is_body = v > 11 && v < 25 && std::abs(u) < v / 2 - 1;
    const bool is_leg = v >= 25 && std::abs(std::abs(u) - 3 - step) < 2;
    const vec3 coat(0.2f + 0.8f * hash(view, 1), 0.2f + 0.8f * hash(view, 2), 0.2f + 0.8f * hash(view, 3));
    const vec3 color = is_head ? vec3(1, 0.8f, 0.6f) : is_body ? coat : vec3(0.25f);
    return vec4(color * (0.8f + 0.2f * hash(x, y)), is_head || is_body || is_leg ? 1 : 0);
  });
}

}  // namespace kiln::bench
