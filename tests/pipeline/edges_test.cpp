// What happens within a pixel: at the borders of UVs, and at the edges of cutouts.
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <numeric>

#include "tests/pipeline/fixture.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {
namespace {

constexpr Rgba8 green{0, 255, 0, 255}, red{255, 0, 0, 255}, white{255, 255, 255, 255}, clear{0, 0, 0, 0};

template <class ColorOf>
Image painted(int width, int height, ColorOf color_of) {
  Image image(width, height);
  for (int i = 0; i < width * height; ++i) image.pixels[i] = color_of(i % width, i / width);
  return image;
}

int count_if(const Image& image, bool (*test)(Rgba8)) {
  return static_cast<int>(std::count_if(image.pixels.begin(), image.pixels.end(), test));
}

double mean_alpha(const Image& image) {
  const auto add = [](double sum, Rgba8 pixel) { return sum + pixel.a / 255.0; };
  return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0, add) / double(image.pixels.size());
}

TEST_CASE("nothing is read from outside a triangle's UVs") {
  const Alpha alpha = GENERATE(Alpha::opaque, Alpha::cutout, Alpha::blend);
  const Filter filter = GENERATE(Filter::nearest, Filter::linear);
  const bool is_quad = GENERATE(false, true);
  CAPTURE(alpha, filter, is_quad);
  // Green for a texel beyond the UVs, which a linear filter reaches, and red past that.
  const Image atlas = painted(64, 64, [&](int x, int y) {
    const bool in_square = x >= 15 && x < 49 && y >= 15 && y < 49;
    return in_square && (is_quad || x <= y + 2) ? green : red;
  });
  DrawList list = empty_frame(160, 90, 4, Lens::perspective);
  list.background = {0, 0, 0};
  const Texture texture = add_texture(list, atlas, {.filter = filter});
  add_material(list, {.texture = texture, .alpha = alpha, .cull = Cull::none});

  // A floor of tiles, from behind the camera to where they are far smaller than a pixel.
  MeshData floor;
  for (int i = 0; i < 20 * 60; ++i) {
    const float x = float(i % 20 - 10), z = 1 - float(int(i / 20));
    const MeshData tile = quad({vec3(x, -1, z), {x + 1, -1, z}, {x + 1, -1, z - 1}, {x, -1, z - 1}},
                               {0.25f, 0.25f}, {0.75f, 0.75f});
    for (const int corner : is_quad ? std::vector{0, 1, 2, 0, 2, 3} : std::vector{0, 1, 3})
      floor.indices.push_back(4 * i + corner);
    floor.positions.insert(floor.positions.end(), tile.positions.begin(), tile.positions.end());
    floor.uvs.insert(floor.uvs.end(), tile.uvs.begin(), tile.uvs.end());
  }
  add_mesh(list, floor, glm::rotate(glm::dmat4(1), 0.2, {0.2, 1, 0.3}));
  const Image image = render(list);
  CHECK(count_if(image, [](Rgba8 p) { return p.g > 0; }) > 2000);
  CHECK(count_if(image, [](Rgba8 p) { return p.r > 0; }) == 0);
}

TEST_CASE("a texture drawn 1:1 keeps its bytes across the inner edges of a mesh") {
  Random random(3);
  const Image texels = random.image(61, 37);
  DrawList list = empty_frame(61, 37, 4);
  add_material(list, {.texture = add_texture(list, texels, {})});
  constexpr int cells = 6;  // The outer ones, whose corners are on the seam, are out of view.
  MeshData grid;
  for (int i = 0; i < cells * cells; ++i) {
    const vec2 low = vec2(ivec2(i % cells, i / cells) - 1) / 4, high = low + 0.25f;
    const auto at = [&](float u, float v) { return oracle::unproject(list, {61 * u, 37 * (1 - v)}, 1); };
    const MeshData cell =
        quad({at(low.x, low.y), at(high.x, low.y), at(high.x, high.y), at(low.x, high.y)}, low, high);
    for (const std::uint32_t corner : cell.indices) grid.indices.push_back(4 * i + corner);
    grid.positions.insert(grid.positions.end(), cell.positions.begin(), cell.positions.end());
    grid.uvs.insert(grid.uvs.end(), cell.uvs.begin(), cell.uvs.end());
  }
  add_mesh(list, grid);
  require_pixels(
      render(list), [&](int x, int y) { return decoded(texels.at(x, y)); }, 0);
}

// The share of a pixel's samples that lie in the disc which fills 0.8 of a square frame.
double disc_coverage(const DrawList& list, int x, int y) {
  double share = 0;
  for (const glm::dvec2& sample : oracle::sample_positions(list, x, y))
    share += glm::length(sample / double(list.width) - 0.5) <= 0.4 ? 0.25 : 0;
  return share;
}

TEST_CASE("the edge of what an effect drops is sampled as a triangle's is") {
  const auto [effect, alpha] =
      GENERATE(std::pair("disc_by_discard", Alpha::opaque), std::pair("disc_by_discard", Alpha::blend),
               std::pair("disc_by_alpha", Alpha::cutout));
  DrawList list = empty_frame(1, 1, 4);
  list.view.height = list.width = list.height = GENERATE(41, 83, 150);
  CAPTURE(effect, alpha, list.width);
  add_material(list, {.color = {0, 1, 0}, .alpha = alpha}, effect);
  add_mesh(list, full_frame_quad(list, 1));
  const Image image = render(list);
  int wrong = 0, partial = 0;
  for (int i = 0; i < list.width * list.height; ++i) {
    const double share = disc_coverage(list, i % list.width, i / list.width);
    partial += share > 0 && share < 1;
    wrong += image.pixels[i] != (share > 0 ? encoded({0, 1, 0, share}) : clear);
  }
  CHECK(partial > list.width);
  // The top of a curve can dip into a block between its corners.
  CHECK(wrong <= 4);
}

TEST_CASE("the edge of a textured cutout is smooth, at any scale, and pixel art stays crisp") {
  const int texels = GENERATE(48, 96, 512);
  const bool is_soft = GENERATE(false, true);
  CAPTURE(texels, is_soft);
  const Image disc = painted(texels, texels, [&](int x, int y) {
    const double inside = 0.4 - glm::length((glm::dvec2(x, y) + 0.5) / double(texels) - 0.5);
    return encoded({1, 1, 1, 0.5 + inside * (is_soft ? 5 : texels)});
  });
  DrawList list = empty_frame(96, 96, 4);
  add_material(list, {.texture = add_texture(list, disc, {}), .alpha = Alpha::cutout});
  add_mesh(list, full_frame_quad(list, 1));
  const Image image = render(list);
  double error = 0, error_if_jagged = 0;
  for (int i = 0; i < 96 * 96; ++i) {
    const double share =
        std::clamp(0.5 + 0.4 * 96 - glm::length(glm::dvec2(i % 96, i / 96) - 47.5), 0.0, 1.0);
    error += std::pow(image.pixels[i].a / 255.0 - share, 2);
    error_if_jagged += std::pow(std::round(share) - share, 2);
  }
  // Four samples alone leave about a tenth, and the texture's own blur adds to that.
  CHECK(error < error_if_jagged / 2);

  list.materials[0].surface.texture.filter = Filter::nearest;
  CHECK(count_if(render(list), [](Rgba8 p) { return p.a > 0 && p.a < 255; }) == 0);
}

TEST_CASE("a distant fence keeps its coverage") {
  const int samples = GENERATE(1, 4);
  const int wire = GENERATE(1, 3, 10);
  const float repeats = GENERATE(9.3f, 40.7f, 300.1f);
  const float cutoff = GENERATE(0.5f, 0.2f);
  CAPTURE(samples, wire, repeats, cutoff);
  const Image fence = painted(16, 16, [&](int x, int) { return x < wire ? white : clear; });
  DrawList list = empty_frame(64, 64, samples);
  const Texture texture = add_texture(list, fence, {.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat});
  add_material(list,
               {.texture = texture, .color = {1, 1, 1, 0.9f}, .alpha = Alpha::cutout, .cutoff = cutoff});
  add_mesh(list, full_frame_quad(list, 1, {0, 0}, {repeats, repeats}));
  CHECK(mean_alpha(render(list)) == Approx(wire / 16.0).margin(0.025));
}

TEST_CASE("an even alpha is kept or cut whole, even beside a fine mask") {
  const int size = GENERATE(24, 50, 128, 256), samples = GENERATE(1, 4);
  const float cutoff = GENERATE(0.5f, 1.5f);
  CAPTURE(size, samples, cutoff);
  const Image atlas = painted(128, 128, [](int x, int y) {
    return encoded({1, 1, 1, y >= 64 ? (x + y) % 2 : x < 64 ? 0.4 : 0.6});
  });
  DrawList list = empty_frame(size, size, samples);
  add_material(list, {.texture = add_texture(list, atlas, {}), .alpha = Alpha::cutout, .cutoff = cutoff});
  add_mesh(list, full_frame_quad(list, 1));
  const Image image = render(list);
  for (int y = 0; y < size / 2 - 3; ++y) {
    for (int x = 0; x < size / 2 - 1; ++x) {
      REQUIRE(image.at(x, y) == clear);
      REQUIRE(image.at(size - 1 - x, y) == (cutoff < 1 ? white : clear));
    }
  }
  CHECK((mean_alpha(image) > 0) == (cutoff < 1));
}

TEST_CASE("a distant gradient is still cut at its cutoff") {
  const Image gradient = painted(512, 512, [](int x, int) { return encoded({1, 1, 1, (x + 0.5) / 512}); });
  DrawList list = empty_frame(40, 40, GENERATE(1, 4));
  add_material(list, {.texture = add_texture(list, gradient, {}), .alpha = Alpha::cutout, .cutoff = 0.75f});
  add_mesh(list, full_frame_quad(list, 1));
  require_pixels(render(list), [](int x, int) { return glm::dvec4(x >= 30); });
}

}  // namespace
}  // namespace kiln::test
