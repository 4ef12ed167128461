#include "tools/assets/kit/noise.hpp"

#include <array>

namespace kiln::art {
namespace {

vec2 lattice_random(int x, int y, ivec2 count, int seed) {
  x = (x % count.x + count.x) % count.x;
  y = (y % count.y + count.y) % count.y;
  return {hash(x, y, 2 * seed + 1), hash(x, y, 2 * seed + 2)};
}

}  // namespace

float noise(vec2 uv, ivec2 count, int seed) {
  const vec2 p = uv * vec2(count);
  const int x = int(std::floor(p.x)), y = int(std::floor(p.y));
  const vec2 inside = p - vec2(x, y);
  const auto slope = [&](int dx, int dy) {
    return dot(lattice_random(x + dx, y + dy, count, seed) * 4 - 2, inside - vec2(dx, dy));
  };
  const float across = fade(0, 1, inside.x);
  return mix(mix(slope(0, 0), slope(1, 0), across), mix(slope(0, 1), slope(1, 1), across),
             fade(0, 1, inside.y));
}

float clouds(vec2 uv, ivec2 count, int octaves, int seed) {
  float sum = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += noise(uv, count * (1 << octave), seed + 31 * octave) / float(1 << octave);
  }
  return sum * 0.7f;
}

vec2 wobble(vec2 uv, int count, int seed) {
  return {clouds(uv, {count, count}, 3, seed + 500), clouds(uv, {count, count}, 3, seed + 900)};
}

Cell voronoi(vec2 uv, int count, int seed) {
  struct Site {
    vec2 offset;
    float id;
  };
  const vec2 p = uv * count;
  std::array<Site, 9> sites;
  for (int i = 0; i < 9; ++i) {
    const int x = int(std::floor(p.x)) + i % 3 - 1, y = int(std::floor(p.y)) + i / 3 - 1;
    const vec2 jitter = lattice_random(x, y, {count, count}, seed);
    sites[i] = {vec2(x, y) + 0.15f + jitter * 0.7f - p, fract(jitter.x * 97)};
  }
  const Site& own = *std::min_element(sites.begin(), sites.end(), [](const Site& a, const Site& b) {
    return dot(a.offset, a.offset) < dot(b.offset, b.offset);
  });
  float edge = 1;
  for (const Site& other : sites) {
    if (&other == &own) continue;
    const float border = dot((own.offset + other.offset) / 2, normalize(other.offset - own.offset));
    edge = std::min(edge, border) - square(saturate(1 - std::abs(edge - border) / 0.14f)) * 0.035f;
  }
  return {edge, own.id};
}

}  // namespace kiln::art
