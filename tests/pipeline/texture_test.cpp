// Filters, wrap modes and mip levels, against the formulas of the OpenGL specification.
#include <glm/common.hpp>

#include "tests/pipeline/fixture.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {
namespace {

// Linear, bottom row first.
using Level = Grid<glm::dvec4>;

Level to_level(const Image& image) {
  Level level(image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) level.at(x, y) = decoded(image.at(x, image.height - 1 - y));
  }
  return level;
}

Level halved(const Level& level) {
  Level half(std::max(level.width / 2, 1), std::max(level.height / 2, 1), glm::dvec4(0));
  const double share = static_cast<double>(half.pixels.size()) / static_cast<double>(level.pixels.size());
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) half.at(x / 2, y / 2) += level.at(x, y) * share;
  }
  return half;
}

int wrapped(double texel, int size, Wrap wrap) {
  const auto i = static_cast<int>(std::floor(texel));
  if (wrap == Wrap::clamp) return std::clamp(i, 0, size - 1);
  const int phase = (i % (2 * size) + 2 * size) % (2 * size);
  if (wrap == Wrap::repeat) return phase % size;
  return phase < size ? phase : 2 * size - 1 - phase;
}

glm::dvec4 sample(const Level& level, glm::dvec2 uv, const TextureOptions& options) {
  const auto texel = [&](double x, double y) {
    return level.at(wrapped(x, level.width, options.wrap_u), wrapped(y, level.height, options.wrap_v));
  };
  const glm::dvec2 p = uv * glm::dvec2(level.width, level.height);
  if (options.filter == Filter::nearest) return texel(p.x, p.y);
  const glm::dvec2 low = p - 0.5, high = p + 0.5, weight = glm::fract(low);
  return glm::mix(glm::mix(texel(low.x, low.y), texel(high.x, low.y), weight.x),
                  glm::mix(texel(low.x, high.y), texel(high.x, high.y), weight.x), weight.y);
}

// kiln's filter weights are within 1/512 along each axis, and its choice of mip level within 0.05.
constexpr double weight_error = 2.0 / 512, level_error = 0.05;

// The colour nearest to the pixel's that is within `slack` of `exact`.
glm::dvec4 allowing(Rgba8 pixel, const glm::dvec4& exact, const glm::dvec4& slack) {
  return glm::clamp(decoded(pixel), exact - slack, exact + slack);
}

// Fills a frame with the UVs from `low` to `high`.
struct TexturedFrame {
  TexturedFrame(int width, int height, const Image& image, const TextureOptions& options, vec2 low = {0, 0},
                vec2 high = {1, 1}, Alpha alpha = Alpha::opaque)
      : list(empty_frame(width, height, 1)), low(low.x, low.y), high(high.x, high.y) {
    add_material(list, {.texture = add_texture(list, image, options), .alpha = alpha});
    add_mesh(list, full_frame_quad(list, 1, low, high));
  }

  glm::dvec2 uv_at(int x, int y) const {
    return glm::mix(low, high, glm::dvec2((x + 0.5) / list.width, 1 - (y + 0.5) / list.height));
  }

  DrawList list;
  glm::dvec2 low, high;
};

TEST_CASE("a texture drawn 1:1 comes out as the bytes that went in") {
  Image image = Random(1).image(256, 5);
  for (int x = 0; x < 256; ++x) {
    const auto grey = static_cast<std::uint8_t>(x);
    image.at(x, 2) = {grey, grey, grey, 255};
  }
  const Filter filter = GENERATE(Filter::nearest, Filter::linear, Filter::trilinear);
  const Alpha alpha = GENERATE(Alpha::opaque, Alpha::cutout, Alpha::blend);
  TexturedFrame frame(256, 5, image, {.filter = filter}, {0, 0}, {1, 1}, alpha);
  frame.list.samples = GENERATE(1, 4);
  CAPTURE(filter, alpha, frame.list.samples);
  require_pixels(
      render(frame.list), [&](int x, int y) { return decoded(image.at(x, y)); }, 0);
}

TEST_CASE("a magnified texture of any size follows its filter and wrap modes") {
  const TextureOptions options{.filter = GENERATE(Filter::nearest, Filter::linear, Filter::trilinear),
                               .wrap_u = GENERATE(Wrap::clamp, Wrap::repeat, Wrap::mirror),
                               .wrap_v = GENERATE(Wrap::clamp, Wrap::repeat, Wrap::mirror)};
  for (const ivec2 size : {ivec2(1, 1), ivec2(8, 4), ivec2(5, 7), ivec2(13, 1)}) {
    CAPTURE(options.filter, options.wrap_u, options.wrap_v, size.x, size.y);
    const Image image = Random(2).image(size.x, size.y);
    const Level level = to_level(image);
    // No pixel centre falls within rounding of a texel's border.
    const TexturedFrame frame(64, 64, image, options, {-2.25f, -1.5f}, {1.75f, 2.5f});
    const Image drawn = render(frame.list);
    const glm::dvec4 slack(options.filter == Filter::nearest ? 0 : weight_error);
    require_pixels(drawn, [&](int x, int y) {
      return allowing(drawn.at(x, y), sample(level, frame.uv_at(x, y), options), slack);
    });
  }
}

TEST_CASE("a minified texture mixes the two mip levels around its longer footprint") {
  const TextureOptions options{.wrap_u = Wrap::repeat, .wrap_v = Wrap::mirror};
  const Image image = Random(3).image(64, 32);
  std::vector<Level> levels{to_level(image)};
  while (levels.size() < 12) levels.push_back(halved(levels.back()));

  constexpr int side = 32;
  for (const vec2 texels_per_pixel :
       {vec2(1.25f, 1), {2, 2}, {3, 1}, {0.5f, 5}, {11, 11}, {40, 3}, {500, 500}}) {
    CAPTURE(texels_per_pixel.x, texels_per_pixel.y);
    const vec2 low(0.1f, 0.2f);
    const TexturedFrame frame(side, side, image, options, low, low + texels_per_pixel * side / vec2(64, 32));
    const double lod = std::log2(std::max(texels_per_pixel.x, texels_per_pixel.y));
    const auto finer = static_cast<std::size_t>(lod);
    const Image drawn = render(frame.list);
    require_pixels(drawn, [&](int x, int y) {
      const glm::dvec4 fine = sample(levels[finer], frame.uv_at(x, y), options);
      const glm::dvec4 coarse = sample(levels[finer + 1], frame.uv_at(x, y), options);
      return allowing(drawn.at(x, y), glm::mix(fine, coarse, glm::fract(lod)),
                      weight_error + level_error * glm::abs(coarse - fine));
    });
  }
}

TEST_CASE("the last mip level of a texture of any size is its mean in linear light") {
  for (const ivec2 size : {ivec2(2, 2), ivec2(3, 3), ivec2(7, 20), ivec2(45, 1)}) {
    CAPTURE(size.x, size.y);
    const Image image = Random(4).image(size.x, size.y);
    glm::dvec4 mean(0);
    for (const Rgba8 texel : image.pixels) mean += decoded(texel) / static_cast<double>(image.pixels.size());
    const TexturedFrame frame(4, 4, image, {.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat}, {0, 0},
                              {50, 50});
    require_pixels(render(frame.list), [&](int, int) { return mean; });
  }
}

TEST_CASE("the colour of transparent texels never shows as a fringe") {
  const Rgba8 green{40, 200, 90, 255};
  const Rgba8 hidden = GENERATE(Rgba8{0, 0, 0, 0}, Rgba8{255, 0, 255, 0});
  Image disc(64, 64, hidden);
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      if (std::hypot(x - 30, y - 33) < 27) disc.at(x, y) = green;
    }
  }
  const Alpha alpha = GENERATE(Alpha::cutout, Alpha::blend);
  const Filter filter = GENERATE(Filter::linear, Filter::trilinear);
  for (const int side : {150, 41, 13, 5}) {
    CAPTURE(int{hidden.r}, alpha, filter, side);
    const Image image =
        render(TexturedFrame(side, side, disc, {.filter = filter}, {0, 0}, {1, 1}, alpha).list);
    CHECK(image.at(side / 2, side / 2).a > 200);
    CHECK(image.at(0, 0).a < 100);
    require_pixels(image, [&](int x, int y) {
      return decoded({green.r, green.g, green.b, image.at(x, y).a});
    });
  }
}

TEST_CASE("cutouts hide what is behind them only where their alpha reaches the cutoff") {
  constexpr int side = 70, layers = 5;
  Random random(5);
  DrawList list = empty_frame(side, side, GENERATE(1, 4));
  std::array<Image, layers> images;
  const auto cutoff_of = [](int layer) { return 60 + 35 * layer; };
  for (const int layer : {2, 0, 4, 1, 3}) {
    images[layer] = random.image(side / 5, side / 5);
    for (Rgba8& texel : images[layer].pixels)
      texel.a = static_cast<std::uint8_t>(1 + random.below(layer ? 255 : 90));
    add_material(list, {.texture = add_texture(list, images[layer], {.filter = Filter::nearest}),
                        .alpha = Alpha::cutout,
                        .cutoff = (static_cast<float>(cutoff_of(layer)) - 0.5f) / 255});
    add_mesh(list, full_frame_quad(list, 1 + layer));
  }
  const auto first_kept = [&](int x, int y) {
    for (int layer = 0; layer < layers; ++layer) {
      const Rgba8 texel = images[layer].at(x / 5, y / 5);
      if (texel.a >= cutoff_of(layer)) return decoded({texel.r, texel.g, texel.b, 255});
    }
    return glm::dvec4(0);
  };
  require_pixels(render(list), first_kept, 0);
}

TEST_CASE("no filter or mip level reaches from one cell of a sheet into the next") {
  const std::array<Rgba8, 6> colors{{{255, 0, 0, 255},
                                     {0, 255, 0, 255},
                                     {0, 0, 255, 255},
                                     {255, 255, 0, 255},
                                     {0, 0, 0, 255},
                                     {255, 255, 255, 255}}};
  Image sheet(3 * 12, 2 * 10);
  for (int y = 0; y < sheet.height; ++y) {
    for (int x = 0; x < sheet.width; ++x) sheet.at(x, y) = colors[y / 10 * 3 + x / 12];
  }
  const int side = GENERATE(40, 7, 1);
  for (int cell = 0; cell < 6; ++cell) {
    CAPTURE(side, cell);
    TexturedFrame frame(side, side, sheet, {.columns = 3, .rows = 2}, {-0.2f, -0.2f}, {1.2f, 1.2f});
    Texture& texture = frame.list.materials[0].surface.texture;
    texture = texture.cell(cell % 3, cell / 3);
    require_pixels(
        render(frame.list), [&](int, int) { return decoded(colors[cell]); }, 0);
  }
}

TEST_CASE(
    "a checkered floor that runs behind the camera reaches the bottom of the image with straight lines") {
  DrawList list = empty_frame(120, 90, 1, Lens::perspective);
  list.view.near = GENERATE(0.0, 0.1);
  const float reach = GENERATE(40.0f, 2000.0f);
  CAPTURE(list.view.near, reach);
  Image checks(2, 2, {0, 0, 0, 255});
  checks.at(0, 1) = checks.at(1, 0) = {255, 255, 255, 255};
  const TextureOptions options{.filter = Filter::nearest, .wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat};
  add_material(list, {.texture = add_texture(list, checks, options)});
  add_mesh(list,
           quad({vec3(-reach, -1, reach), {reach, -1, reach}, {reach, -1, -reach}, {-reach, -1, -reach}},
                vec2(-reach / 2), vec2(reach / 2)));

  const auto floor_color = [&](int x, int y) -> std::optional<glm::dvec4> {
    const vec3 ray = oracle::unproject(list, {x + 0.5, y + 0.5}, 1);
    if (ray.y > 0) return glm::dvec4(0);
    const glm::dvec2 point = glm::dvec2(ray.x, 1) / double{-ray.y};
    const glm::dvec2 to_line = glm::abs(point - glm::round(point));
    if (point.y > 10 || std::min(to_line.x, to_line.y) < 0.01) return {};
    const bool is_white = static_cast<int>(std::floor(point.x) + std::floor(point.y)) % 2 == 0;
    return glm::dvec4(glm::dvec3(is_white), 1);
  };
  require_pixels(render(list), floor_color, 0, 0.85);
}

}  // namespace
}  // namespace kiln::test
