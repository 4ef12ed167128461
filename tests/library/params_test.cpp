// Parameters that are set by type, through the header that kiln_add_effects() writes.
#include <kiln/kiln.hpp>

#include "tests/support/catch.hpp"
#include "typed_effects.hpp"

using namespace kiln;
using typed_effects::EveryType;
using Show = EveryType::Show;

namespace {

constexpr Rgba8 black{0, 0, 0, 255}, red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255},
    yellow{255, 255, 0, 255};

// The triangle fills the view and faces away, so it shows only with the effect's own `cull`.
Rgba8 in_a_draw_list(const EveryType& params) {
  const Mesh triangle({.positions = {{-9, -9, -1}, {0, 9, -1}, {9, -9, -1}}, .indices = {0, 1, 2}});
  DrawList list;
  list.width = list.height = 1;
  list.background = Color(1, 0, 1);
  add_material(list, EveryType{});
  list.draws.push_back({.mesh = &triangle, .material = add_material(list, params)});
  return Renderer({.threads = 1}).render(list).at(0, 0);
}

Rgba8 in_a_scene(const EveryType& params) {
  Scene scene;
  scene.image.width = scene.image.height = 1;
  scene.materials = {make_material("mine", params)};
  scene.objects = {{.screen = true, .material = "mine"}};
  Renderer renderer({.threads = 1});
  const EffectSet effects{EffectLibrary(kiln::typed_effects), "every type", "every type"};
  return PreparedScene(scene, effects).render(renderer).at(0, 0);
}

}  // namespace

TEST_CASE("a parameter of each type reaches the functor, and one that is left out keeps its default") {
  const auto draw = GENERATE(&in_a_draw_list, &in_a_scene);

  glm::dmat4 moved(1);
  moved[3] = {1, 0, 0, 1};
  CHECK(draw({}) == Rgba8{0, 89, 0, 255});  // 0.1 in sRGB.
  CHECK(draw({.point = vec4(0, 1, 0, 1), .turn = moved}) == yellow);
  CHECK(draw({.point = vec4(0, 0, 0, 1), .turn = glm::mat4(moved)}) == red);

  CHECK(draw({.show = Show::spots}) == blue);
  CHECK(draw({.show = Show::spots,
              .first = {.on = false},
              .others = {{.light = vec3(1, 0, 0)}, {.on = false}, {.light = vec3(0, 1, 0)}}}) == yellow);
  CHECK(draw({.show = Show::spots, .first = {.on = false}, .last = EveryType::Spot{}}) == blue);

  CHECK(draw({.show = Show::weights}) == red);
  CHECK(draw({.show = Show::weights, .weights = std::vector<float>()}) == black);

  const auto image = std::make_shared<Image>(1, 1, green);
  const MipChain chain(Image(1, 1, red), {});
  CHECK(draw({.show = Show::texture_map, .map = Picture{image}}) == green);
  CHECK(draw({.show = Show::texture_map, .map = chain.texture()}) == red);

  CHECK(draw({.show = Show::_3_numbers}) == blue);
  CHECK(draw({.show = Show::_3_numbers, .new_ = 1, .grid = ivec2(0, 1), .pair = vec2(1, 0)}) == yellow);

  CHECK_THROWS_WITH(draw({.show = Show::auto_, .label = "lost"}),
                    ContainsText("there is nothing called 'lost'"));
}

static_assert(!std::is_assignable_v<decltype(EveryType::point)&, vec3>);
static_assert(!std::is_assignable_v<decltype(EveryType::show)&, int>);
