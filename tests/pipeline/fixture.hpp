// Short ways to fill a draw list and to check the picture.
#pragma once

#include <functional>
#include <random>
#include <string_view>

#include "rasterizer/image/mip_chain.hpp"
#include "rasterizer/pipeline/renderer.hpp"
#include "tests/pipeline/oracle.hpp"

namespace kiln::test {

// The same numbers from every standard library, which its distributions do not give.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * 0x1p-32 * static_cast<double>(engine_());
  }
  int below(int count) { return static_cast<int>(engine_() % count); }
  float unit() { return static_cast<float>(between(0, 1)); }
  Color color(float alpha = 1) { return {unit(), unit(), unit(), alpha}; }
  // Within `reach` of `centre` along each axis, on a grid of `step`.
  glm::dvec2 point(glm::dvec2 centre, double reach, double step = 1.0 / 256);
  Image image(int width, int height);

 private:
  std::mt19937 engine_;
};

enum class Lens { orthographic, perspective };

// A transparent frame, seen from the origin. An orthographic one shows a unit in each pixel.
DrawList empty_frame(int width, int height, int samples, Lens lens = Lens::orthographic);

// A built-in effect, or one in effects/ beside this file. The material lies in the list.
DrawMaterial& add_material(DrawList& list, const Surface& surface, std::string_view effect = "unlit");
// Draws with the last material.
void add_mesh(DrawList& list, MeshData mesh, const glm::dmat4& to_world = glm::dmat4(1));
void add_triangles(DrawList& list, const std::vector<oracle::Triangle>& triangles);
Texture add_texture(DrawList& list, const Image& image, const TextureOptions& options);

// Corners run counter-clockwise from the one with the lowest UV.
MeshData quad(const std::array<vec3, 4>& corners, vec2 low_uv = {0, 0}, vec2 high_uv = {1, 1});
MeshData full_frame_quad(const DrawList& list, double distance, vec2 low_uv = {0, 0}, vec2 high_uv = {1, 1});

Image render(const DrawList& list);
Targets render(const DrawList& list, Target wanted, Renderer&& renderer = Renderer());

inline constexpr Target every_target =
    Target::color | Target::light | Target::depth | Target::normal | Target::id;

// Between sRGB bytes and linear light, by the C library.
glm::dvec4 decoded(Rgba8 pixel);
Rgba8 encoded(const glm::dvec4& linear);

// The linear colour that a pixel should have, or nothing if the test cannot tell.
using ExpectedColor = std::function<std::optional<glm::dvec4>(int x, int y)>;

// Fails at the first pixel that is more than `tolerance` levels off, or if too few pixels were compared.
void require_pixels(const Image& image, const ExpectedColor& expected, int tolerance = 1,
                    double least_share = 0.9);

}  // namespace kiln::test
