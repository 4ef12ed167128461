// Nothing but the draw list decides the pixels.
#include <tbb/global_control.h>

#include <cfenv>
#include <future>
#include <glm/ext/matrix_transform.hpp>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/scene/shapes.hpp"
#include "tests/pipeline/fixture.hpp"
#include "tests/support/catch.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace kiln::test {
namespace {

// Every path at once: large, tiny and clipped triangles; opaque, cutout and blended;
// each filter and wrap mode.
DrawList jumble(int width, int height, int samples, unsigned seed) {
  Random random(seed);
  DrawList list = empty_frame(width, height, samples, seed % 3 ? Lens::perspective : Lens::orthographic);
  list.view.height = 8;
  list.background = random.color(seed % 2 ? 1 : 0.25f);
  Image image = random.image(37, 16);
  for (Rgba8& texel : image.pixels) texel.a = texel.r;
  const std::array meshes{make_shape(Shape::cube), make_shape(Shape::quad), make_shape(Shape::sphere, 12),
                          make_shape(Shape::torus, 90)};
  list.owned.insert(list.owned.end(), meshes.begin(), meshes.end());
  const std::array effects{
      "unlit", "unlit", "unlit", "show_normal", "show_position", "show_derivatives", "every_third_column"};

  for (std::uint32_t i = 0; i < 42; ++i) {
    const TextureOptions options{
        .filter = Filter(random.below(3)), .wrap_u = Wrap(random.below(3)), .wrap_v = Wrap(random.below(3))};
    Surface surface{.texture = add_texture(list, image, options),
                    .color = random.color(0.9f),
                    .alpha = Alpha(i % 3),
                    .cull = Cull(random.below(3))};
    surface.texture.mapping = {.u_axis = {3, 1}, .v_axis = {-1, 2}};
    add_material(list, surface, effects[i % effects.size()]);
    const glm::dvec3 position{random.between(-4, 4), random.between(-3, 3), random.between(-7, -1)};
    const glm::dvec3 axis{random.between(-1, 1), random.between(-1, 1), 0.3};
    const glm::dmat4 placed =
        glm::rotate(glm::translate(glm::dmat4(1), position), random.between(0, 7), axis);
    list.draws.push_back({.mesh = meshes[i % meshes.size()].get(),
                          .to_world = glm::scale(placed, glm::dvec3(random.between(-3, 3))),
                          .material = i});
  }
  add_material(list, {.texture = add_texture(list, image, {.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat})});
  add_mesh(list, quad({vec3(-99, -3, 99), {99, -3, 99}, {99, -2, -99}, {-99, -2, -99}}, {0, 0}, {50, 50}));
  add_material(list, {}, "edge_cases");
  add_mesh(list, quad({vec3(-1, -1, -1.5f), {0, -1, -1.5f}, {0, 0, -1.5f}, {-1, 0, -1.5f}}));
  return list;
}

void require_same(const Image& image, const Image& reference) {
  if (image != reference)
    require_pixels(
        image, [&](int x, int y) { return decoded(reference.at(x, y)); }, 0);
  REQUIRE((image == reference));
}

// As a host program built with fast-math, or an audio library, leaves the processor.
class FlushToZero {
 public:
  FlushToZero() {
    std::fegetenv(&saved_);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040);
#else
    asm volatile("msr fpcr, %0" ::"r"(1UL << 24));
#endif
  }
  ~FlushToZero() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

bool flushes_to_zero() {
  const volatile float tiny = 1e-30f;
  return tiny * 1e-10f == 0;
}

TEST_CASE("every instruction set and thread count gives the same pixels, at any image size") {
  const int samples = GENERATE(1, 4);
  const tbb::global_control more_threads_than_cores(tbb::global_control::max_allowed_parallelism, 7);
  unsigned seed = 0;
  for (const ivec2 size : {ivec2(1, 1), {2, 131}, {131, 3}, {64, 64}, {65, 63}, {259, 141}}) {
    DrawList list = jumble(size.x, size.y, samples, ++seed);
    list.tone_map = ToneMap(seed % 4);
    const Targets reference = render(list, every_target, Renderer({.threads = 1, .isa = Isa::portable}));
    for (const Isa isa : supported_isas()) {
      for (const int threads : {2, 7}) {
        if (isa == Isa::portable && threads == 2) continue;  // It is slow.
        CAPTURE(samples, size.x, size.y, isa_name(isa), threads);
        const Targets targets = render(list, every_target, Renderer({.threads = threads, .isa = isa}));
        require_same(targets.color, reference.color);
        REQUIRE((targets.light == reference.light && targets.depth == reference.depth));
        REQUIRE((targets.normal == reference.normal && targets.id == reference.id));
      }
    }
  }
}

TEST_CASE("a frame depends neither on the frames before it nor on what its image held") {
  Renderer renderer;
  Image image;
  unsigned seed = 10;
  for (const ivec2 size : {ivec2(200, 150), {200, 150}, {70, 90}, {90, 70}, {300, 20}}) {
    DrawList list = jumble(size.x, size.y, seed % 2 ? 1 : 4, seed);
    if (++seed % 2 == 0) list.draws.resize(2);
    renderer.render(list, image);
    require_same(image, Renderer().render(list));
  }
}

TEST_CASE("renderers on separate threads share nothing") {
  const DrawList list = jumble(200, 150, 4, 20);
  std::vector<std::future<Image>> images(4);
  for (auto& image : images) image = std::async(std::launch::async, [&] { return Renderer().render(list); });
  const Image reference = render(list);
  for (auto& image : images) require_same(image.get(), reference);
}

TEST_CASE("the caller's flush-to-zero mode changes no pixel, and is left as it was") {
  const DrawList list = jumble(200, 150, 4, 22);
  const Image reference = render(list);
  CHECK_FALSE(flushes_to_zero());
  for (const Isa isa : supported_isas()) {
    for (const int threads : {1, 2}) {
      CAPTURE(isa_name(isa), threads);
      const FlushToZero mode;
      require_same(Renderer({.threads = threads, .isa = isa}).render(list), reference);
      CHECK(flushes_to_zero());
    }
  }
}

TEST_CASE("a transform that is singular or not finite spoils nothing else") {
  DrawList list = jumble(90, 70, 4, 23);
  const Image reference = render(list);
  const double bad =
      GENERATE(0.0, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN());
  CAPTURE(bad);
  Draw draw = list.draws[3];
  draw.to_world = glm::scale(draw.to_world, glm::dvec3(bad));
  list.draws.insert(list.draws.begin() + 5, draw);
  require_same(render(list), reference);
}

TEST_CASE("the longest image is drawn to both ends, and a longer one is refused") {
  const bool is_wide = GENERATE(false, true);
  DrawList list = empty_frame(is_wide ? limits::image_side : 2, is_wide ? 2 : limits::image_side, 4);
  add_material(list, {});
  add_mesh(list, full_frame_quad(list, 1));
  require_same(render(list), Image(list.width, list.height, {255, 255, 255, 255}));
  ++(is_wide ? list.width : list.height);
  CHECK_THROWS_AS(render(list), Error);
}

}  // namespace
}  // namespace kiln::test
