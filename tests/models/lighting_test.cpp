// The standard effect, against values worked out here.
#include <cmath>

#include "rasterizer/image/image_file.hpp"
#include "tests/models/model_files.hpp"
#include "tests/models/scene_text.hpp"

using namespace kiln;
using namespace kiln::test;
using glm::dvec3;
using std::to_string;

namespace {

constexpr double pi = 3.141592653589793;

// The middle of a large quad that faces +Z.
Rgba8 shade_point(const dvec3& eye, const std::string& lights, const std::string& material,
                  const std::filesystem::path& folder = {}) {
  return render("lights = [" + lights +
                    "]\nimage.size = [5, 5]\ncamera = {height = 1, target = [0, 0, 0], position = " +
                    toml(eye) + "}\nmaterials.m = {" + material +
                    "}\nobjects = [{shape = 'quad', scale = 9, material = 'm'}]",
                folder)
      .at(2, 2);
}

// π · BRDF · cosine, from the textbook definitions.
double reflected(double base, double metallic, double roughness, const dvec3& n, const dvec3& l,
                 const dvec3& v) {
  const dvec3 h = glm::normalize(l + v);
  const double a2 = std::pow(roughness, 4);
  const auto tan2 = [&](const dvec3& w) { return 1 / std::pow(glm::dot(n, w), 2) - 1; };
  const auto lambda = [&](const dvec3& w) { return (std::sqrt(1 + a2 * tan2(w)) - 1) / 2; };
  const double d = a2 / (pi * std::pow(glm::dot(n, h), 4) * std::pow(a2 + tan2(h), 2));
  const double specular = d / (1 + lambda(l) + lambda(v)) / (4 * glm::dot(n, l) * glm::dot(n, v));
  const double f0 = 0.04 + (base - 0.04) * metallic, f = f0 + (1 - f0) * std::pow(1 - glm::dot(v, h), 5);
  return pi * ((1 - f) * base * (1 - metallic) / pi + f * specular) * glm::dot(n, l);
}

}  // namespace

TEST_CASE("direct light follows glTF's metallic-roughness model") {
  const dvec3 l = glm::normalize(GENERATE(dvec3(0, 0, 1), dvec3(-1, 0.2, 1), dvec3(-3, 0, 1)));
  const dvec3 v = glm::normalize(GENERATE(dvec3(0.2, 0, 1), dvec3(4, 0, 1)));
  for (const double metallic : {0.0, 0.4, 1.0}) {
    for (const double roughness : {0.3, 0.6, 1.0}) {
      const Rgba8 pixel =
          shade_point(v * 10.0, sun(l, ", intensity = 0.5"),
                      "environment = 0, color = [0.8, 0.2, 0], metallic = " + to_string(metallic) +
                          ", roughness = " + to_string(roughness));
      CHECK(pixel.r ==
            Approx(byte_of(0.5 * reflected(0.8, metallic, roughness, {0, 0, 1}, l, v))).margin(0.7));
      CHECK(pixel.b == Approx(byte_of(0.5 * reflected(0, metallic, roughness, {0, 0, 1}, l, v))).margin(0.7));
    }
  }
}

TEST_CASE("point and spot lights fade with distance, range and angle") {
  const dvec3 z(0, 0, 1);
  const double head_on = reflected(1, 0, 1, z, z, z);
  const auto red = [&](const std::string& more) {
    return shade_point(z, "{position = [0, 0, 2], intensity = 3, " + more + "}",
                       "environment = 0, roughness = 1")
        .r;
  };
  CHECK(red("range = 4") == Approx(byte_of(head_on * 3 / 4 * std::pow(15.0 / 16, 2))).margin(0.7));
  const double cone = (std::sqrt(0.5) - 0.5) / (1 - 0.5);
  CHECK(red("type = 'spot', direction = [1, 0, -1], outer_angle = 60") ==
        Approx(byte_of(head_on * 3 / 4 * cone * cone)).margin(0.7));
}

TEST_CASE("each map does its job") {
  const TempDir folder;
  write_png(folder / "map.png", Image(1, 1, {204, 102, 230, 255}));
  const dvec3 z(0, 0, 1), l = glm::normalize(dvec3(1, 0.5, 1));
  const auto red = [&](const std::string& lights, const std::string& material) {
    return shade_point(z, lights, material, folder.path()).r;
  };
  const dvec3 tilted = glm::normalize(dvec3(204, 102, 230) / 127.5 - 1.0);
  CHECK(red(sun(l), "environment = 0, normal_map = 'map.png'") ==
        Approx(byte_of(reflected(1, 0, 0.5, tilted, l, z))).margin(1));
  CHECK(red(sun(l), "environment = 0, metallic = 1, roughness = 1, metallic_roughness_map = 'map.png'") ==
        Approx(byte_of(reflected(1, 230 / 255.0, 0.4, z, l, z))).margin(1));
  CHECK(red("", "environment = 0, emissive = '#fff', emissive_map = 'map.png'") == 204);
  CHECK(red("", "occlusion_map = 'map.png', occlusion_strength = 0.5") == red("", "environment = 0.9"));
}

TEST_CASE("in the studio alone, rough white metal is as bright as white paint") {
  const int paint = shade_point({0, 0, 1}, "", "roughness = 1").r;
  CHECK(paint > 100);
  CHECK(shade_point({0, 0, 1}, "", "roughness = 1, metallic = 1").r == Approx(paint).margin(1));
  CHECK(shade_point({0, 0, 1}, "", "roughness = 0, metallic = 1").r > 100);
}

TEST_CASE("a glTF cube with positions only shows three different faces") {
  const TempDir folder;
  folder.write("a.bin", bytes_of<float>({1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0,
                                         1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 0, 1, 1}));
  folder.write("a.gltf", R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"buffers":[{"uri":"a.bin","byteLength":108}],
    "bufferViews":[{"buffer":0,"byteLength":108}],
    "accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":9}]})");
  const Image image = render(
      "image.size = [40, 40]\ncamera = {height = 1, position = [3, 3, 3], target = [1, 1, 1]}\n"
      "objects = [{model = 'a.gltf'}]",
      folder.path());
  const int top = image.at(20, 15).r, left = image.at(16, 22).r, right = image.at(24, 22).r;
  CAPTURE(top, left, right);
  CHECK(std::min({std::abs(top - left), std::abs(left - right), std::abs(right - top)}) >= 8);
  CHECK(std::min({top, left, right}) > 80);
}
