// Each type of parameter, with names and texts that a generated header must not trip over.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Spot {
  vec3 light{0, 0, 1};
  bool on = true;
};
KILN_RECORD(Spot, PARAM(light, "Added to the colour"), PARAM(on, "Whether it is"));

constexpr float first_weights[] = {0.25f, 0.75f};

struct EveryType {
  enum class Show { product, spots, weights, map, numbers };

  Show show = Show::product;
  vec4 point{0, 0.1f, 0, 1};
  mat4 turn = mat4(1);
  Spot first;
  List<Spot> others;
  Optional<Spot> last;
  List<float> weights = first_weights;
  Texture map;
  int count = 0;
  ivec2 grid;
  Optional<vec2> pair;
  const char* label = "";

  static constexpr SurfaceDefaults defaults{.cull = kiln::Cull::none};

  Complaint check(const Surface& /*surface*/) const {
    return *label ? Complaint{"there is nothing called", label} : Complaint{};
  }

  Vec4 operator()(const Fragment& in) const {
    if (show == Show::product) return turn * point;
    if (show == Show::map) return texture(map, in);
    if (show == Show::numbers) return vec4(float(count), float(grid.y), pair.value_or(vec2(0, 1)).y, 1);
    vec3 sum;
    if (show == Show::weights) {
      for (const float weight : weights) sum.x += weight;
    } else {
      if (first.on) sum = first.light;
      for (const Spot& spot : others) sum += spot.on ? spot.light : vec3();
      if (last) sum += last.value.light;
    }
    return vec4(sum, 1);
  }
};

KILN_EFFECT(EveryType, "every type", "Two lines,\nand a backslash at the end \\",
            PARAM(show, "What to draw", "auto|spots|weights|texture map|3 numbers"), PARAM(point, "A vec4"),
            PARAM(turn, "A mat4 \\"), PARAM(first, "A record"), PARAM(others, "Records"),
            PARAM(last, "An optional record"), PARAM(weights, "A list with a default"),
            PARAM(map, "A texture"), NAMED_PARAM("new", count, "A keyword"), PARAM(grid, "Whole numbers"),
            PARAM(pair, "An Optional"), PARAM(label, "A text"));
