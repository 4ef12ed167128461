// Draw lists of any numbers at all. Every instruction set must draw the same pixels from them.
#include <fuzzer/FuzzedDataProvider.h>

#include <bit>

#include "rasterizer/image/mip_chain.hpp"
#include "tests/fuzz/exercise.hpp"

using namespace kiln;

namespace {

class Inventor {
 public:
  Inventor(const std::uint8_t* data, std::size_t size) : input_(data, size) {}

  DrawList draw_list() {
    DrawList list{.width = between(1, 70), .height = between(1, 20), .samples = chance(2) ? 4 : 1};
    list.background = {0, 0, 0, float(between(0, 1))};
    list.time = number();
    list.view = {.camera_to_world = matrix(), .orthographic = chance(2)};
    if (chance(4)) list.view.fov = list.view.height = number();
    if (chance(4)) list.view.near = number();
    if (chance(4)) list.view.far = number();
    if (chance(2)) list.lights.push_back({LightType(between(0, 2)), point(), point()});
    do {
      const std::vector<Effect>& effects = fuzz::effects().library.all();
      const Effect& effect = effects[between(0, int(effects.size()) - 1)];
      list.materials.push_back({.effect = &effect, .surface = surface(list)});
      const auto mesh = std::make_shared<const Mesh>(mesh_data());
      list.owned.push_back(mesh);
      list.draws.push_back({mesh.get(), matrix(), {}, std::uint32_t(list.draws.size())});
    } while (chance(2) && list.draws.size() < 6);
    return list;
  }

 private:
  int between(int low, int high) { return input_.ConsumeIntegralInRange(low, high); }
  bool chance(int one_in) { return between(1, one_in) == one_in; }

  // Mostly on a coarse grid in view, where edges and depths tie.
  float number() {
    if (chance(8)) return std::bit_cast<float>(input_.ConsumeIntegral<std::uint32_t>());
    return float(input_.ConsumeIntegral<std::int8_t>()) / 64;
  }
  vec3 point() { return {number(), number(), number()}; }

  glm::dmat4 matrix() {
    glm::dmat4 matrix(1);
    while (chance(3)) {
      const int column = between(0, 3), row = between(0, 2);
      matrix[column][row] =
          chance(8) ? std::bit_cast<double>(input_.ConsumeIntegral<std::uint64_t>()) : number();
    }
    return matrix;
  }

  Surface surface(DrawList& list) {
    Surface surface{.color = {1, 0.5f, 0.2f, chance(2) ? 0.6f : 1},
                    .alpha = Alpha(between(0, 2)),
                    .cull = Cull(between(0, 2)),
                    .flat = chance(4),
                    .affine = chance(4),
                    .smooth = chance(8)};
    if (chance(8)) surface.billboard = Billboard(between(0, 1));
    if (chance(8)) surface.tricks = {number(), number(), number(), number()};
    if (chance(2)) surface.texture = texture(list);
    return surface;
  }

  Texture texture(DrawList& list) {
    const TextureOptions options{TextureContent(between(0, 2)), Filter(between(0, 2)), Wrap(between(0, 2)),
                                 Wrap(between(0, 2))};
    const ivec2 size{between(1, 9), between(1, 9)};
    Image image(size.x, size.y);
    std::uint32_t noise = between(0, 255);
    for (Rgba8& pixel : image.pixels) pixel = std::bit_cast<Rgba8>(noise = noise * 1664525 + 1013904223);
    const auto chain = std::make_shared<const MipChain>(image, options);
    list.owned.push_back(chain);
    Texture texture = chain->texture();
    if (chance(4)) texture.anisotropy = between(2, 16);
    return texture;
  }

  MeshData mesh_data() {
    MeshData mesh;
    const bool has_normals = chance(2), has_uvs = chance(2), has_colors = chance(4);
    const int vertices = between(3, 8), triangles = between(1, 6);
    for (int i = 0; i < vertices; ++i) {
      mesh.positions.push_back(point() - vec3(0, 0, 1.5f));
      if (has_normals) mesh.normals.push_back(point());
      if (has_uvs) mesh.uvs.push_back({number(), number()});
      if (has_colors) mesh.colors.push_back({point(), number()});
    }
    for (int i = 0; i < 3 * triangles; ++i) mesh.indices.push_back((i + between(0, 7)) % vertices);
    // Dense meshes, and deep stacks of blended layers, take paths of their own.
    const std::size_t more = chance(8) ? between(1, 80) : 0;
    for (std::size_t i = 0; i < 3 * more; ++i) mesh.indices.push_back(mesh.indices[i]);
    return mesh;
  }

  FuzzedDataProvider input_;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  static std::vector<Renderer> renderers = [] {
    std::vector<Renderer> all;
    for (const Isa isa : supported_isas()) all.emplace_back(RenderOptions{.threads = 1, .isa = isa});
    return all;
  }();
  const DrawList list = Inventor(data, size).draw_list();
  const Image image = renderers.front().render(list);
  Renderer& other = renderers[renderers.size() - 1 - size % 2 % renderers.size()];
  fuzz::require(other.render(list) == image, "instruction sets agree");
  Targets targets(Target::light | Target::depth | Target::normal | Target::id);
  renderers.front().render(list, targets);
  return 0;
} catch (const Error&) {
  return 0;
}
