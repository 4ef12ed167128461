#include "rasterizer/scene/frame_passes.hpp"

#include "rasterizer/pipeline/full_screen.hpp"

namespace kiln {
namespace {

constexpr Target colors = Target::color | Target::light;
constexpr Target surfaces = Target::depth | Target::normal | Target::id;

// Passes are named by their number, since adding one may move the others.
class FrameBuilder {
 public:
  FrameBuilder(const FrameSource& source, std::vector<Pass>& frame) : source_(source), frame_(frame) {}

  void build(Target wanted) {
    frame_[0].name = TargetName().pass;
    frame_[0].targets.wanted = Target::none;
    const int factor = has_any(wanted, colors) ? source_.scene.image.supersample : 1;
    const ivec2 final_size(scene().width, scene().height);
    scene().enlarge(factor);
    if (has_any(wanted, colors) && !source_.scene.image.post.empty()) add_post_effects();

    const std::size_t picture = count_ - 1;
    if (factor == 1) {
      want(picture, wanted & colors);
      want(0, wanted & surfaces);
    } else {
      // Each subpixel has been through the tone map in `color`, and not in `light`, so they are shrunk apart.
      if (has_any(wanted, Target::light)) add_average(picture, Target::light, final_size);
      if (has_any(wanted, Target::color)) add_average(picture, Target::color, final_size);
      if (has_any(wanted, surfaces)) add_surfaces(wanted & surfaces, final_size);
    }
    frame_.resize(count_);
  }

 private:
  DrawList& scene() { return frame_[0].list; }
  void want(std::size_t pass, Target more) {
    frame_[pass].targets.wanted = frame_[pass].targets.wanted | more;
  }

  void add(const std::string& name, DrawList list, Target wanted) {
    if (count_ == frame_.size()) frame_.emplace_back();
    Pass& pass = frame_[count_++];
    pass.name = name;
    pass.list = std::move(list);
    pass.targets.wanted = wanted;
  }

  // A picture with transparent parts keeps them by being blended onto nothing.
  DrawList drawn_again(DrawMaterial material, ivec2 size) {
    const bool is_opaque = scene().background.w == 1;
    if (!is_opaque) material.surface.alpha = Alpha::blend;
    DrawList list = full_screen(scene(), material, size);
    if (is_opaque) list.background = scene().background;
    return list;
  }

  Texture read(const Picture& picture, const TextureOptions& options) {
    std::vector<std::string> earlier;
    for (const Pass& pass : std::span(frame_).first(count_)) earlier.push_back(pass.name);
    const auto latest = std::find(earlier.rbegin(), earlier.rend(), picture.target->pass);
    if (latest == earlier.rend())
      throw unknown_name("earlier pass", {picture.target->pass, picture.name.place}, earlier);
    const std::size_t pass = earlier.rend() - latest - 1;
    if (pass > 0 && has_any(picture.target->target, surfaces))
      throw Error(picture.name.place, "only the pass 'scene' has depth, normals and ids");
    return frame_[pass].targets.texture(picture.target->target, options);
  }

  // Draws a pass's picture again, at its own size or smaller.
  DrawMaterial copy_of(std::size_t pass, Target target) {
    if (source_.effects.average.empty()) throw Error("the effect set names no effect for 'average'");
    DrawMaterial material{&source_.effects.find(source_.effects.average)};
    material.surface.texture = frame_[pass].targets.texture(target, {TextureContent::color, Filter::nearest});
    return material;
  }

  // Where a post effect is translucent or discards, the picture before it shows through.
  DrawList over_last_picture(const DrawMaterial& material) {
    const ivec2 size(scene().width, scene().height);
    DrawList list = drawn_again(material, size);
    if (material.surface.alpha == Alpha::opaque && !material.effect->info().may_discard) return list;
    list.materials.push_back(drawn_again(copy_of(count_ - 1, Target::light), size).materials[0]);
    list.draws.push_back(list.draws[0]);
    list.draws[0].material = 1;
    return list;
  }

  // The exposure and the tone map move to the last of them.
  void add_post_effects() {
    const Snapshot snapshot = source_.hierarchy.at(source_.time);
    const std::vector<Reference>& post = source_.scene.image.post;
    for (std::size_t i = 0; i < post.size(); ++i) {
      const DrawMaterial material =
          source_.materials.post_material(i, snapshot, std::bind_front(&FrameBuilder::read, this), scene());
      add(post[i].name, over_last_picture(material), Target::none);
    }
    std::swap(scene().exposure, frame_[count_ - 1].list.exposure);
    std::swap(scene().tone_map, frame_[count_ - 1].list.tone_map);
  }

  void add_average(std::size_t large, Target target, ivec2 size) {
    add("supersampling", drawn_again(copy_of(large, target), size), target);
  }

  // Surfaces are never mixed, so they are found at the final size.
  void add_surfaces(Target wanted, ivec2 size) {
    DrawList list = scene();
    list.width = size.x;
    list.height = size.y;
    list.supersample = 1;
    add("surfaces", std::move(list), wanted);
  }

  const FrameSource& source_;
  std::vector<Pass>& frame_;
  std::size_t count_ = 1;
};

}  // namespace

void complete_frame(const FrameSource& source, Target wanted, std::vector<Pass>& frame) {
  FrameBuilder(source, frame).build(wanted);
}

}  // namespace kiln
