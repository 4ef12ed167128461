// A small scene around one material, and double-precision tools for working out what it should look like.
#pragma once

#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>

#include "rasterizer/image/image.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

inline constexpr double pi = 3.14159265358979323846;
inline constexpr Rgba8 black{0, 0, 0, 255}, white{255, 255, 255, 255};
inline constexpr Rgba8 red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

// By default the camera sees x and y from −1 to 1, and a quad fills that view.
// In the strings, "; " starts a line.
struct Stage {
  std::string material;  // Of [materials.it].
  std::string object = "shape = 'quad'; scale = 2";
  std::string more;  // Further tables. Without [[lights]] among them there is no light.
  std::string camera = "position = [0, 0, 5]; height = 2";
  double time = 0;
  int size = 64;
  int samples = 1;
  bool has_default_lights = false;
};

// On a black background. Also checks that the pixels are the same on every instruction set, and when the
// effects are given every input and not only those that they ask for.
Image draw(const Stage& stage);
// Makes a picture that stages can name as their texture.
void save_picture(const std::string& name, const Image& image);

// "slopes.png": 64×64, with red growing along u and green along v.
const Image& slopes();
// "sheet.png": 4 columns and 8 rows of 8×8 texels, each cell of one colour but for a white left edge.
Rgba8 cell_color(int column, int row);

inline double saturate(double x) { return glm::clamp(x, 0.0, 1.0); }
dvec4 linear(Rgba8 pixel);
// Bilinear, with the edges held.
dvec4 sample(const Image& picture, dvec2 uv);
// The pixel that shows a point of the default view.
Rgba8 pixel_at(const Image& image, double x, double y);
int count(const Image& image, Rgba8 color);
// The greatest difference in any byte.
int difference(const Image& a, const Image& b);
// The same against a linear colour for each point of the default view. Points that get none are skipped.
int difference(const Image& image, const std::function<std::optional<dvec3>(dvec2)>& expected);

struct Lamp {
  dvec3 position, color{1};
  double intensity = 1, range = 0;
  std::optional<dvec3> spot_direction;  // With half angles of 10 and 30 degrees.

  std::string table() const;
  dvec3 direction_from(dvec3 point) const { return glm::normalize(position - point); }
  double attenuation(dvec3 point) const;
};

}  // namespace kiln::test

template <>
struct Catch::StringMaker<kiln::Rgba8> {
  static std::string convert(const kiln::Rgba8& p) {
    return Catch::Detail::stringify(std::vector<int>{p.r, p.g, p.b, p.a});
  }
};
