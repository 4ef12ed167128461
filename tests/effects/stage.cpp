#include "tests/effects/stage.hpp"

#include <fmt/core.h>

#include "effects/builtin.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/scene/prepared_scene.hpp"
#include "tests/support/paths.hpp"

namespace kiln {
const EffectCode* bump_test_effects(Variant variant);
}

namespace kiln::test {
namespace {

Image painted(int width, int height, const std::function<Rgba8(int, int)>& color) {
  Image image(width, height);
  for (int i = 0; i < width * height; ++i) image.pixels[i] = color(i % width, i / width);
  return image;
}

struct Pictures : TempDir {
  Pictures() {
    write_png(path() / "slopes.png", slopes());
    write_png(path() / "sheet.png",
              painted(32, 64, [](int x, int y) { return x % 8 == 0 ? white : cell_color(x / 8, y / 8); }));
  }
};

const Pictures& folder() {
  static const Pictures pictures;
  return pictures;
}

std::string scene_text(const Stage& stage) {
  std::string text = fmt::format(
      "{0}; [image]; size = [{1}, {1}]; samples = {2}; background = '#000'; [camera]; {3}; [materials.it]; "
      "{4}; "
      "[[objects]]; name = 'it'; material = 'it'; {5}; {6}",
      stage.more.find("[[lights]]") == std::string::npos && !stage.has_default_lights ? "lights = []" : "",
      stage.size, stage.samples, stage.camera, stage.material, stage.object, stage.more);
  for (std::size_t at = 0; (at = text.find("; ", at)) != std::string::npos;) text.replace(at, 2, "\n");
  return text;
}

int to_byte(double light) {
  const double x = saturate(light);
  return int(std::lround(255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055)));
}

std::string array_text(const dvec3& v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

}  // namespace

Image draw(const Stage& stage) {
  const std::string text = scene_text(stage);
  INFO(text);
  EffectSet effects = builtin_effect_set();
  effects.library.add(bump_test_effects);
  const DrawList list = PreparedScene(parse_scene(text, folder() / "stage.toml", effects).scene, effects)
                            .draw_list({stage.time});

  Renderer renderer;
  Image image = renderer.render(list);
  for (const Isa isa : supported_isas()) {
    INFO(isa_name(isa));
    CHECK((Renderer({.threads = 1, .isa = isa}).render(list) == image));
  }
  Probe every_input({.inputs = Reads::everything});
  Image with_every_input;
  renderer.render(list, with_every_input, &every_input);
  CHECK((with_every_input == image));
  return image;
}

void save_picture(const std::string& name, const Image& image) { write_png(folder() / name, image); }

const Image& slopes() {
  static const Image image = painted(64, 64, [](int x, int y) {
    return Rgba8{std::uint8_t(3 + 4 * x), std::uint8_t(255 - 4 * y), 128, 255};
  });
  return image;
}

Rgba8 cell_color(int column, int row) {
  return {std::uint8_t(40 + 50 * column), std::uint8_t(20 + 30 * row), 0, 255};
}

dvec4 linear(Rgba8 pixel) {
  const auto decode = [](double x) { return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4); };
  return {decode(pixel.r / 255.0), decode(pixel.g / 255.0), decode(pixel.b / 255.0), pixel.a / 255.0};
}

dvec4 sample(const Image& picture, dvec2 uv) {
  const double x = uv.x * picture.width - 0.5, y = (1 - uv.y) * picture.height - 0.5;
  const auto texel = [&](int right, int down) {
    return linear(picture.at(std::clamp(int(std::floor(x)) + right, 0, picture.width - 1),
                             std::clamp(int(std::floor(y)) + down, 0, picture.height - 1)));
  };
  return glm::mix(glm::mix(texel(0, 0), texel(1, 0), glm::fract(x)),
                  glm::mix(texel(0, 1), texel(1, 1), glm::fract(x)), glm::fract(y));
}

Rgba8 pixel_at(const Image& image, double x, double y) {
  return image.at(int((1 + x) / 2 * image.width), int((1 - y) / 2 * image.height));
}

int count(const Image& image, Rgba8 color) {
  return int(std::count(image.pixels.begin(), image.pixels.end(), color));
}

int difference(const Image& a, const Image& b) {
  return difference(a, [&](dvec2 p) { return dvec3(linear(pixel_at(b, p.x, p.y))); });
}

int difference(const Image& image, const std::function<std::optional<dvec3>(dvec2)>& expected) {
  int worst = 0, compared = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto color = expected({(2.0 * x + 1) / image.width - 1, 1 - (2.0 * y + 1) / image.height});
      if (!color) continue;
      const Rgba8 seen = image.at(x, y);
      worst = std::max({worst, std::abs(seen.r - to_byte(color->r)), std::abs(seen.g - to_byte(color->g)),
                        std::abs(seen.b - to_byte(color->b))});
      ++compared;
    }
  }
  REQUIRE(compared > 0);
  return worst;
}

std::string Lamp::table() const {
  const std::string spot =
      spot_direction
          ? "type = 'spot'; inner_angle = 10; outer_angle = 30; direction = " + array_text(*spot_direction)
          : "";
  return fmt::format("[[lights]]; position = {}; color = {}; intensity = {}; range = {}; {}; ",
                     array_text(position), array_text(color), intensity, range, spot);
}

double Lamp::attenuation(dvec3 point) const {
  const double d = glm::distance(position, point);
  const double by_distance = (range > 0 ? std::pow(saturate(1 - std::pow(d / range, 4)), 2) : 1) / (d * d);
  if (!spot_direction) return by_distance;
  const double cosine = -glm::dot(direction_from(point), glm::normalize(*spot_direction));
  return by_distance *
         std::pow(saturate((cosine - std::cos(pi / 6)) / (std::cos(pi / 18) - std::cos(pi / 6))), 2);
}

}  // namespace kiln::test
