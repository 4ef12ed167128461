#include "tests/pipeline/fixture.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "effects/builtin.hpp"
#include "tests/support/catch.hpp"

namespace kiln {

const EffectCode* pipeline_test_effects(Variant);

namespace test {
namespace {

const EffectLibrary& effects() {
  static const EffectLibrary library = [] {
    EffectLibrary all(builtin_effects);
    all.add(pipeline_test_effects);
    return all;
  }();
  return library;
}

std::string to_text(Rgba8 p) {
  return std::to_string(p.r) + ' ' + std::to_string(p.g) + ' ' + std::to_string(p.b) + ' ' +
         std::to_string(p.a);
}

}  // namespace

glm::dvec2 Random::point(glm::dvec2 centre, double reach, double step) {
  const auto near = [&](double middle) {
    return step * std::round((middle + between(-reach, reach)) / step);
  };
  return glm::dvec2{near(centre.x), near(centre.y)};
}

Image Random::image(int width, int height) {
  Image image(width, height);
  const auto byte = [&] { return static_cast<std::uint8_t>(below(256)); };
  for (Rgba8& pixel : image.pixels) pixel = {byte(), byte(), byte(), 255};
  return image;
}

DrawList empty_frame(int width, int height, int samples, Lens lens) {
  DrawList list{.width = width, .height = height, .samples = samples, .background = {0, 0, 0, 0}};
  list.view = {.orthographic = lens == Lens::orthographic, .fov = 90, .height = static_cast<double>(height)};
  return list;
}

DrawMaterial& add_material(DrawList& list, const Surface& surface, std::string_view effect) {
  return list.materials.emplace_back(DrawMaterial{.effect = effects().find(effect), .surface = surface});
}

void add_mesh(DrawList& list, MeshData mesh, const glm::dmat4& to_world) {
  const auto owned = std::make_shared<const Mesh>(std::move(mesh));
  list.owned.push_back(owned);
  const auto material = static_cast<std::uint32_t>(list.materials.size() - 1);
  list.draws.push_back({.mesh = owned.get(), .to_world = to_world, .material = material});
}

void add_triangles(DrawList& list, const std::vector<oracle::Triangle>& triangles) {
  for (const oracle::Triangle& triangle : triangles) {
    const Alpha alpha = triangle.color.w < 1 ? Alpha::blend : Alpha::opaque;
    add_material(list, {.color = triangle.color, .alpha = alpha, .cull = triangle.cull});
    MeshData mesh{.positions = {triangle.corners.begin(), triangle.corners.end()}, .indices = {0, 1, 2}};
    // Small triangles take another path in a dense mesh, so some get a hundred empty companions.
    if (triangle.corners[0].x < triangle.corners[1].x) mesh.indices.resize(303);
    add_mesh(list, std::move(mesh));
  }
}

Texture add_texture(DrawList& list, const Image& image, const TextureOptions& options) {
  const auto chain = std::make_shared<const MipChain>(image, options);
  list.owned.push_back(chain);
  return chain->texture();
}

MeshData quad(const std::array<vec3, 4>& corners, vec2 low_uv, vec2 high_uv) {
  return {.positions = {corners.begin(), corners.end()},
          .uvs = {low_uv, {high_uv.x, low_uv.y}, high_uv, {low_uv.x, high_uv.y}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

MeshData full_frame_quad(const DrawList& list, double distance, vec2 low_uv, vec2 high_uv) {
  const auto at = [&](int x, int y) { return oracle::unproject(list, {x, y}, distance); };
  return quad({at(0, list.height), at(list.width, list.height), at(list.width, 0), at(0, 0)}, low_uv,
              high_uv);
}

Image render(const DrawList& list) {
  // One renderer draws for all tests, so that anything left over from an earlier frame shows.
  static Renderer renderer;
  return renderer.render(list);
}

Targets render(const DrawList& list, Target wanted, Renderer&& renderer) {
  Targets targets(wanted);
  renderer.render(list, targets);
  return targets;
}

glm::dvec4 decoded(Rgba8 pixel) {
  const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
  return {linear(pixel.r / 255.0), linear(pixel.g / 255.0), linear(pixel.b / 255.0), pixel.a / 255.0};
}

Rgba8 encoded(const glm::dvec4& linear) {
  const auto curve = [](double c) {
    return c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055;
  };
  const auto byte = [](double c) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(c, 0.0, 1.0)));
  };
  return {byte(curve(linear.x)), byte(curve(linear.y)), byte(curve(linear.z)), byte(linear.w)};
}

void require_pixels(const Image& image, const ExpectedColor& expected, int tolerance, double least_share) {
  int compared = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const std::optional<glm::dvec4> color = expected(x, y);
      if (!color) continue;
      ++compared;
      const Rgba8 got = image.at(x, y), wanted = encoded(*color);
      const int color_error =
          std::max({std::abs(got.r - wanted.r), std::abs(got.g - wanted.g), std::abs(got.b - wanted.b)});
      if (std::abs(got.a - wanted.a) > tolerance || (wanted.a > 0 && color_error > tolerance)) {
        FAIL("pixel " << x << ',' << y << " is " << to_text(got) << " and should be " << to_text(wanted));
      }
    }
  }
  REQUIRE(compared >= least_share * image.width * image.height);
}

}  // namespace test
}  // namespace kiln
