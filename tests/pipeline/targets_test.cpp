// Several targets from one pass, and targets as the textures of other passes.
#include <glm/ext/matrix_transform.hpp>

#include "rasterizer/pipeline/full_screen.hpp"
#include "rasterizer/scene/shapes.hpp"
#include "tests/pipeline/fixture.hpp"
#include "tests/support/catch.hpp"

namespace kiln::test {
namespace {

// A ball of radius 10 in the middle, 30 away, behind a pane that is too clear to count as a surface.
DrawList ball_behind_glass(int samples) {
  DrawList list = empty_frame(37, 30, samples);
  const auto ball = make_shape(Shape::sphere, 200);
  list.owned.push_back(ball);
  add_material(list, {.color = {0, 0, 1, 0.25f}, .alpha = Alpha::blend});
  add_mesh(list, full_frame_quad(list, 1));
  add_material(list, {.color = {6, 0.5f, 0}});
  list.draws.push_back(
      {ball.get(), glm::scale(glm::translate(glm::dmat4(1), {0, 0, -30}), glm::dvec3(20)), {}, 1});
  return list;
}

TEST_CASE("one pass writes every target, each as it would be alone") {
  const DrawList list = ball_behind_glass(GENERATE(1, 4));
  const Targets all = render(list, every_target);
  CHECK((all.color == render(list)));
  CHECK((all.light == render(list, Target::light).light));
  CHECK((all.depth == render(list, Target::depth).depth));
  CHECK((all.normal == render(list, Target::normal).normal));
  CHECK((all.id == render(list, Target::id).id));

  int inside = 0;
  for (int i = 0; i < 37 * 30; ++i) {
    const glm::dvec2 across = glm::dvec2(i % 37 - 18, 14.5 - int(i / 37)) / 10.0;
    if (glm::length(across) > 1.1) {
      REQUIRE((all.id.pixels[i] == 0 && std::isinf(all.depth.pixels[i]) && all.normal.pixels[i] == vec3(0)));
      REQUIRE((all.light.pixels[i] == Rgba<float>{0, 0, 1, 0.25f}));
    } else if (glm::length(across) < 0.9) {
      const glm::dvec3 normal(across, std::sqrt(1 - glm::dot(across, across)));
      REQUIRE(all.id.pixels[i] == 2);
      REQUIRE(all.depth.pixels[i] == Approx(30 - 10 * normal.z).margin(0.01));
      REQUIRE(glm::length(to_double(all.normal.pixels[i]) - normal) < 0.002);
      REQUIRE((all.light.pixels[i] == Rgba<float>{4.5f, 0.375f, 0.25f, 1}));
      ++inside;
    }
  }
  CHECK(inside > 200);
}

TEST_CASE("a later pass reads any target of an earlier one as a texture") {
  const Target target = GENERATE(Target::color, Target::light, Target::depth, Target::normal, Target::id);
  std::vector<Pass> frame(2);
  Pass &first = frame[0], &copy = frame[1];
  first.list = ball_behind_glass(4);
  DrawMaterial material = first.list.materials[1];
  material.surface = {.texture = first.targets.texture(target)};
  copy.list = full_screen(first.list, material, {37, 30});
  copy.targets.wanted = Target::light | Target::color;
  Renderer().render(frame);

  const Rgba<float> middle = copy.targets.light.at(20, 12);
  if (target == Target::color) CHECK(copy.targets.color.at(20, 12) == first.targets.color.at(20, 12));
  if (target == Target::light) CHECK((middle == Rgba<float>{4.5f, 0.375f, 0.25f, 1}));
  if (target == Target::depth) CHECK(middle.g == first.targets.depth.at(20, 12));
  if (target == Target::depth) CHECK(copy.targets.light.at(0, 0).g == 1e30f);
  if (target == Target::normal)
    CHECK((vec3(middle.r, middle.g, middle.b) == first.targets.normal.at(20, 12)));
  if (target == Target::id) CHECK(middle.b == 2);
}

TEST_CASE("a pass that reads itself or a later pass gets the previous frame") {
  const std::size_t passes = GENERATE(1, 2);
  std::vector<Pass> frame(passes);
  for (std::size_t i = 0; i < passes; ++i) {
    DrawList& list = frame[i].list = empty_frame(150, 70, 1);
    add_material(list, {.texture = frame[(i + 1) % passes].targets.texture(Target::light)}, "add_quarter");
    add_mesh(list, full_frame_quad(list, 1));
  }
  Renderer renderer;
  for (int number = 1; number <= 7; ++number) {
    renderer.render(frame);
    // With two, the first is a step ahead of the second's last frame, and the second a step ahead of that.
    const float light = 0.25f * float(passes * number);
    REQUIRE((frame.back().targets.light == FloatImage(150, 70, {light, light, light, 1})));
  }
}

TEST_CASE("a float texture is filtered without clamping, in every mip level") {
  FloatImage image(4, 4);
  for (int i = 0; i < 16; ++i) image.pixels[i] = {float(100 * (i % 4)), 1e-7f, float(int(i / 4)), 1};
  const MipChain chain(image, {});
  const auto draw = [&](int size) {
    DrawList list = empty_frame(size, size, 1);
    add_material(list, {.texture = chain.texture()});
    add_mesh(list, full_frame_quad(list, 1));
    return render(list, Target::light).light;
  };
  CHECK((draw(4) == image));
  CHECK((draw(2).at(1, 0) == Rgba<float>{250, 1e-7f, 0.5f, 1}));
  CHECK(draw(8).at(3, 4).r == Approx(125).epsilon(0.002));
  CHECK(draw(8).at(3, 4).b == Approx(1.75).epsilon(0.002));
}

}  // namespace
}  // namespace kiln::test
