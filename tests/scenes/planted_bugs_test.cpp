// Plants a small bug in a copy of each effect's source, and expects `kiln check` to find the right material.
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/shell.hpp"

using namespace kiln;

namespace {

// All five effects overlap a wall, and lie behind one sheet of glass. Those two are innocent.
constexpr const char* gallery = R"(
check = { size = [240, 60], times = [0.3] }
camera = { position = [0, 0, 8], height = 1.5 }
lights = [
  { type = "directional", direction = [-1, -1, -1], intensity = 0.2 },
  { type = "point", position = [2, 0.6, -0.3], intensity = 3 },
]
objects = [
  { shape = "quad", material = "wall", position = [0, 0, -1], scale = [6, 1.5, 1] },
  { shape = "quad", material = "glass", position = [0, 0, 1], scale = [5.6, 1.2, 1] },
  { shape = "quad", material = "painting", position = [-2.2, 0, 0] },
  { shape = "quad", material = "platform", position = [-1.1, 0, 0] },
  { shape = "sphere", material = "statue" },
  { shape = "quad", material = "villager", position = [1.1, 0, 0] },
  { shape = "quad", material = "guard", position = [2.2, 0, 0], rotation = [0, 150, 0] },
]
[materials]
wall = { effect = "unlit", color = "#405060" }
glass = { effect = "unlit", color = "#ffffff10", alpha = "blend" }
painting = { effect = "ripple", texture = "sheet.png", center = [-2.2, 0, 0] }
platform = { effect = "reveal", center = [-1.1, 0, 0], radius = 0.3, outline_width = 0.15 }
statue = { effect = "gradient_lambert" }
villager = { effect = "paper_light", texture = "sheet.png" }
guard = { effect = "directional_sprite", texture = "sheet.png", cells = [1, 4] }
)";

struct Bug {
  std::string effect, material, right, wrong;
};

const std::vector<Bug> bugs{
    {"ripple", "painting", "1.5f * pi", "1.45f * pi"},
    {"reveal", "platform", "radius, radius + outline_width", "radius, radius + outline_width * 0.9f"},
    {"gradient_lambert", "statue", "(1 + light_wrap)", "(1.02f + light_wrap)"},
    {"paper_light", "villager", "in.uv + shift", "in.uv - shift"},
    {"directional_sprite", "guard", " + 0.5f)", ")"},  // Rounds the view down, not to the nearest.
};

// Stripes of colour inside a transparent border.
Image sheet() {
  Image image(32, 32);
  for (int y = 3; y < 29; ++y) {
    for (int x = 3; x < 29; ++x) {
      image.at(x, y) = {static_cast<std::uint8_t>(x * 70), static_cast<std::uint8_t>(y * 8), 200, 255};
    }
  }
  return image;
}

}  // namespace

TEST_CASE("a small bug in each effect is caught, and blamed on its material") {
  const test::TempDir folder;
  folder.write("gallery.toml", gallery);
  write_png(folder / "sheet.png", sheet());
  const auto check = [&](const std::string& options) {
    return test::shell(folder.path(),
                       "KILN_UPDATE_GOLDENS= XDG_CACHE_HOME=$PWD/cache kiln check gallery.toml " + options);
  };
  REQUIRE(check("--update").status == 0);

  for (const Bug& bug : bugs) {
    CAPTURE(bug.effect, bug.right);
    std::string source = read_file(test::source_dir() / "effects" / (bug.effect + ".cpp"));
    folder.write("copy.cpp", source);
    CHECK(check("--shader copy.cpp").status == 0);

    const std::size_t at = source.find(bug.right);
    REQUIRE(at != std::string::npos);  // If the effect has been rewritten, choose another bug.
    folder.write("copy.cpp", source.replace(at, bug.right.size(), bug.wrong));
    const test::ShellResult result = check("--shader copy.cpp");
    INFO(result.out << result.err);
    REQUIRE(result.status == 1);
    CHECK_THAT(result.out,
               ContainsText("first:\n           material '" + bug.material + "' (" + bug.effect + ")"));
    for (const Bug& other : bugs) {
      if (&other != &bug) CHECK_THAT(result.out, !ContainsText(other.material));
    }
  }
}
