#include <set>

#include "tests/effects/stage.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

const std::string effect = "effect = 'gradient_lambert'; ";
// Its colour and intensity must not matter.
const std::string sun =
    "[[lights]]; type = 'directional'; direction = [-2, -1, -1]; color = '#f00'; intensity = 7; ";
const dvec3 to_sun = glm::normalize(dvec3(2, 1, 1));

// A flat quad whose normals fan out, so that the normal at each pixel is known exactly.
const std::string fan =
    "positions = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]; triangles = [[0, 1, 2], [0, 2, 3]]; "
    "normals = [[-1, -1, 0.25], [1, -1, 0.25], [1, 1, 0.25], [-1, 1, 0.25]]; uvs = [[0, 0], [1, 0], [1, 1], "
    "[0, 1]]";
dvec3 normal_at(dvec2 p) { return glm::normalize(dvec3(p, 0.25)); }
double cosine_at(dvec2 p) { return glm::dot(normal_at(p), to_sun); }

dvec3 added_by(const Lamp& lamp, dvec2 p) {
  const dvec3 point(p, 0);
  return lamp.color * lamp.intensity * lamp.attenuation(point) *
         saturate(glm::dot(normal_at(p), lamp.direction_from(point)));
}

std::size_t shades(const Image& image) {
  std::set<std::array<int, 3>> seen;
  for (const Rgba8& p : image.pixels) seen.insert({p.r, p.g, p.b});
  return seen.size();
}

}  // namespace

TEST_CASE("gradient_lambert follows its formula") {
  const dvec3 r(1, 0, 0), g(0, 1, 0), b(0, 0, 1);
  const std::pair<std::string, std::function<dvec3(double)>> cases[] = {
      {"", [](double c) { return dvec3(saturate(c)); }},
      {"light_wrap = 1; power = 2", [](double c) { return dvec3(std::pow(0.5 * c + 0.5, 2)); }},
      {"light_wrap = 0.3; offset = -0.1; power = 0.7",
       [](double c) { return dvec3(std::pow(saturate((c + 0.3) / 1.3 - 0.1), 0.7)); }},
      {"bands = 4; offset = 0.2",
       [](double c) { return dvec3(std::min(std::floor(4 * saturate(c + 0.2)), 3.0) / 3); }},
      {"bands = 1", [](double c) { return dvec3(saturate(c)); }},
      {"bands = 3; floor = 0.2; ceiling = 0.7",
       [](double c) {
         return dvec3(c < 1 / 3.0 ? 0.2 : c < 2 / 3.0 ? 0.5 : 0.7);
       }},
      {"ramp = [[0, '#00f'], [1, '#f00']]", [&](double c) { return glm::mix(b, r, saturate(c)); }},
      {"ramp = [[0.2, '#00f'], [0.5, '#0f0'], [0.9, '#f00']]",
       [&](double c) {
         return c < 0.5 ? glm::mix(b, g, saturate((c - 0.2) / 0.3))
                        : glm::mix(g, r, saturate((c - 0.5) / 0.4));
       }},
      {"ramp = [[0.4, '#00f'], [0.4, '#f00']]", [&](double c) { return c < 0.4 ? b : r; }},
      {"ramp = [[0.5, '#0f0']]", [&](double) { return g; }},
      {"light_direction = [4, 2, 2]", [](double c) { return dvec3(saturate(-c)); }},
      {"flash = 0.25; flash_color = '#f00'",
       [&](double c) { return glm::mix(dvec3(saturate(c)), r, 0.25); }}};
  for (const auto& one : cases) {
    CAPTURE(one.first);
    CHECK(difference(draw({effect + one.first, fan, sun}),
                     [&](dvec2 p) { return one.second(cosine_at(p)); }) <= 1);
  }
}

TEST_CASE("the ramp multiplies the texture and the colour") {
  const Image image = draw({effect + "texture = 'slopes.png'; color = [0.5, 1, 0.25]", fan, sun});
  CHECK(difference(image, [](dvec2 p) {
          return dvec3(sample(slopes(), (p + 1.0) / 2.0)) * dvec3(0.5, 1, 0.25) * saturate(cosine_at(p));
        }) <= 1);
}

TEST_CASE("close keys stay crisp") {
  const Image image = draw({.material = effect + "ramp = [[0.5, '#00f'], [0.50001, '#f00']]",
                            .object = fan,
                            .more = sun,
                            .size = 256});
  CHECK(count(image, red) > 10000);
  CHECK(count(image, red) + count(image, blue) >= 256 * 256 - 4);
}

TEST_CASE("other lights skip the ramp, and a limit keeps the nearest") {
  const Lamp near{{0.3, 0, 0.8}, {1, 0.5, 0}, 0.2, 1.5},
      spot{{-0.5, 0.5, 1.5}, {0, 1, 0}, 1, 0, dvec3(0.2, -0.3, -1)}, far{{0, -3, 1}, {0, 0, 1}, 2};
  const std::string lights = far.table() + sun +
                             "[[lights]]; type = 'directional'; direction = [1, 0, 0]; intensity = 0.1; " +
                             spot.table() + near.table();
  for (const int limit : {-1, 0, 1, 2, 3, 8}) {
    CAPTURE(limit);
    const Image image = draw({effect + "ramp = [[0, [0.1, 0, 0.2]], [1, [0.3, 0.3, 0.3]]]" +
                                  (limit < 0 ? "" : "; max_lights = " + std::to_string(limit)),
                              fan, lights});
    CHECK(difference(image, [&](dvec2 p) {
            const dvec3 added[] = {added_by(near, p), added_by(spot, p), added_by(far, p),
                                   dvec3(0.1 * saturate(-normal_at(p).x))};
            dvec3 light = glm::mix(dvec3(0.1, 0, 0.2), dvec3(0.3), saturate(cosine_at(p)));
            for (int i = 0; i < 4; ++i) light += limit < 0 || i < limit ? added[i] : dvec3(0);
            return light;
          }) <= 1);
  }
  // With no sun, the ramp gives its shadow end.
  CHECK(difference(draw({effect, fan, near.table()}), [&](dvec2 p) { return added_by(near, p); }) <= 1);
}

TEST_CASE("a row of an image can be the ramp") {
  Image ramps(3, 3, white);
  ramps.at(0, 1) = blue;
  ramps.at(1, 1) = green;
  ramps.at(2, 1) = red;
  save_picture("ramps.png", ramps);
  const std::string from_image = effect + "ramp_image = 'ramps.png'; ramp_row = 1; wrap = 'repeat'";
  const Image from_keys = draw({effect + "ramp = [[0, '#00f'], [0.5, '#0f0'], [1, '#f00']]", fan, sun});
  // Filtering snaps to a texel within 1/512 of it, which is a few steps in the darkest shades.
  CHECK(difference(draw({from_image, fan, sun}), from_keys) <= 7);
  CHECK(difference(draw({from_image + "; filter = 'nearest'", fan, sun}), [](dvec2 p) {
          return dvec3(linear(cosine_at(p) < 1 / 3.0 ? blue : cosine_at(p) < 2 / 3.0 ? green : red));
        }) == 0);
}

TEST_CASE("specular and rim light are patches of added colour") {
  const std::string dark = effect + "color = '#000'; ";
  CHECK(difference(draw({dark + "specular = '#0f0'; specular_size = 0.4; specular_softness = 0.5", fan, sun}),
                   [](dvec2 p) {
                     return dvec3(0,
                                  1 - glm::smoothstep(0.2, 0.4,
                                                      glm::distance(normal_at(p),
                                                                    glm::normalize(to_sun + dvec3(0, 0, 1)))),
                                  0);
                   }) <= 1);
  CHECK(difference(draw({dark + "rim = '#00f'; rim_size = 0.3; rim_softness = 0", fan, sun}),
                   [](dvec2 p) { return dvec3(0, 0, normal_at(p).z < 0.3); }) == 0);
  CHECK(
      count(draw({.material = dark + "specular = '#fff'; specular_size = 2; light_direction = [0.1, 0, 1]"}),
            black) == 64 * 64);
}

TEST_CASE("a zone tints the shadow end of the ramp and leaves the lit end") {
  const std::string zones =
      "zones = [{ center = [0, 1, 0], size = [4, 1, 1], fade = 0.5, color = '#00f' }, { center = [-1, -1, "
      "0], radius = 0.5, fade = 0, color = '#0f0' }]";
  CHECK(difference(draw({effect + zones, fan, sun}), [](dvec2 p) {
          const double s = saturate(cosine_at(p));
          if (glm::distance(p, dvec2(-1)) < 0.5) return glm::mix(dvec3(s), dvec3(0, 1, 0), 1 - s);
          return glm::mix(dvec3(s), dvec3(0, 0, 1), (1 - s) * glm::smoothstep(0.0, 0.5, p.y));
        }) <= 1);
  const Image toon = draw(
      {effect + "ramp = [[0.5, '#333'], [0.5, '#fff']]; zones = [{ radius = 9, color = '#00f' }]", fan, sun});
  CHECK(count(toon, blue) + count(toon, white) == 64 * 64);
  CHECK(shades(toon) == 2);
}

TEST_CASE("normals can be flat or smooth") {
  CHECK(difference(draw({effect + "flat = true", fan, sun}), [](dvec2) { return dvec3(to_sun.z); }) <= 1);
  // A smoothed cube's normals point away from its centre.
  CHECK(difference(draw({effect + "smooth = true", "shape = 'cube'; scale = 2", sun}), [](dvec2 p) {
          return dvec3(saturate(glm::dot(glm::normalize(dvec3(p, 1)), to_sun)));
        }) <= 1);
}

TEST_CASE("a cast shadow is as dark as the side where the sun sets") {
  const Image image =
      draw({.material = effect + "light_wrap = 1; ramp = [[0.5, '#00f'], [0.8, '#f00']]",
            .more = "[[lights]]; type = 'directional'; direction = [-1, 0, -1]; shadows = true; "
                    "[[objects]]; shape = 'quad'; scale = 0.6; position = [0.5, 0, 1]"});
  CHECK(pixel_at(image, -0.5, 0) == blue);
  CHECK(pixel_at(image, -0.5, 0.7) == red);
}

TEST_CASE("gradient_lambert refuses values that make no sense") {
  const std::pair<std::string, std::string> cases[] = {
      {"ramp = []", "at least one key"},
      {"ramp = [[1, '#fff'], [0, '#000']]", "must not fall"},
      {"floor = 0.8; ceiling = 0.2", "'floor' is above"},
      {"light_direction = [0, 0, 0]", "no length"},
      {"ramp_image = 'slopes.png'; ramp_row = 64", "'ramp_row'"}};
  for (const auto& one : cases)
    CHECK_THROWS_WITH(draw({effect + one.first}), ContainsText(one.second) && ContainsText("stage.toml:"));
}
