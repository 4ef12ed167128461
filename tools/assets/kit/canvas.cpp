#include "tools/assets/kit/canvas.hpp"

namespace kiln::art {

Canvas Canvas::shaded(int width, int height, const std::function<vec4(vec2)>& shade) {
  Canvas canvas(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) canvas.at(x, y) = shade((vec2(x, y) + 0.5f) / canvas.size());
  }
  return canvas;
}

vec4 Canvas::pick(vec2 p) const {
  return at(std::clamp(int(p.x), 0, width - 1), std::clamp(int(p.y), 0, height - 1));
}

void Canvas::fill(const Shape& shape, vec3 color, float opacity, float blur) {
  fill(
      shape, [=](vec2) { return vec4(color, opacity); }, blur);
}

void Canvas::fill(const Shape& shape, const std::function<vec4(vec2)>& color_at, float blur) {
  for (int y = int(shape.low.y - blur); y <= int(shape.high.y + blur); ++y) {
    for (int x = int(shape.low.x - blur); x <= int(shape.high.x + blur); ++x) {
      const vec2 p = vec2(x, y) + 0.5f;
      const float coverage = fade(0.7f * blur, -0.7f * blur, shape.distance(p));
      if (coverage > 0) blend(x, y, color_at(p) * vec4(1, 1, 1, coverage));
    }
  }
}

void Canvas::paste(const Canvas& other, int left, int top) {
  for (int y = 0; y < other.height; ++y) {
    for (int x = 0; x < other.width; ++x) blend(left + x, top + y, other.at(x, y));
  }
}

void Canvas::blend(int x, int y, vec4 color) {
  if (tiles) x = (x + width) % width, y = (y + height) % height;
  if (x < 0 || y < 0 || x >= width || y >= height) return;
  vec4& under = at(x, y);
  const float alpha = mix(under.w, 1.0f, color.w);
  if (alpha > 0) under = {mix(under.xyz(), color.xyz(), color.w / alpha), alpha};
}

Image Canvas::image() const {
  const auto byte = [](float channel) { return std::uint8_t(saturate(channel) * 255 + 0.5f); };
  Image image(width, height);
  std::transform(pixels.begin(), pixels.end(), image.pixels.begin(), [&](vec4 c) {
    return Rgba8{byte(c.x), byte(c.y), byte(c.z), byte(c.w)};
  });
  return image;
}

Canvas embossed(int size, const std::function<vec4(vec2)>& surface) {
  const Canvas relief = Canvas::shaded(size, size, surface);
  return Canvas::shaded(size, size, [&](vec2 uv) {
    const int x = int(uv.x * size), y = int(uv.y * size);
    const auto height = [&](int dx, int dy) {
      return relief.at((x + dx + size) % size, (y + dy + size) % size).w;
    };
    const vec3 normal = normalize(vec3(height(-1, 0) - height(1, 0), height(0, -1) - height(0, 1), 2));
    const float light = dot(normal, vec3(-0.3f, -0.55f, 0.6f)) - 0.6f;
    return vec4(relief.at(x, y).xyz() * (1 + light * vec3(0.75f, 0.7f, 0.55f)), 1);
  });
}

}  // namespace kiln::art
