#include "rasterizer/inspect/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "rasterizer/inspect/pixel_history.hpp"

namespace kiln {
namespace {

ivec2 size_of(const DrawList& list) { return {list.width, list.height}; }

// The point in the world of the last fragment that left colour, which is the nearest.
std::optional<glm::dvec3> seen_point(const std::vector<ExplainedFragment>& fragments) {
  std::optional<glm::dvec3> point;
  for (const ExplainedFragment& fragment : fragments) {
    if (fragment.subpixel > 0 || fragment.outcome > Outcome::blended) continue;
    for (const TracedValue& value : fragment.values) {
      if (value.kind == Watched::Kind::input && value.name == "position")
        point = {value.components[0], value.components[1], value.components[2]};
    }
  }
  return point;
}

// Draws a frame pass by pass, and notes the pixel's part in each.
class Follower {
 public:
  Follower(const PreparedScene& scene, Renderer& renderer, Explanation& explanation)
      : scene_(scene), renderer_(renderer), explanation_(explanation) {}

  void follow(std::span<Pass> frame) {
    for (std::size_t i = 0; i < frame.size(); ++i) {
      const DrawList list = renderer_.with_prepasses(frame[i].list, [&](const Prepass& pass) { note(pass); });
      i == 0 ? follow_scene(frame[i], list)
             : follow_picture(ExplainedPass::Kind::post, frame[i].name, list, frame[i].targets);
      // A post effect may read any pixel.
      if (i < scene_.scene().image.post.size()) renderer_.render(list, frame[i].targets);
    }
    explanation_.color = frame.back().targets.color.at(explanation_.x, explanation_.y);
  }

 private:
  void note(const Prepass& pass) {
    if (pass.targets.wants(Target::depth)) {
      depth_passes_.emplace_back(explanation_.passes.size(), pass.list);
      explanation_.passes.push_back({ExplainedPass::Kind::depth, pass.name, size_of(pass.list)});
    } else {
      Targets scratch;
      follow_picture(ExplainedPass::Kind::step, pass.name, pass.list, scratch);
    }
  }

  void follow_scene(Pass& pass, const DrawList& list) {
    const ivec2 corner = ivec2(explanation_.x, explanation_.y) * list.supersample;
    PixelHistory history = trace_pixels(renderer_, list, pass.targets, corner, list.supersample);
    for (ExplainedFragment& fragment : history.fragments) fragment.names = scene_.names(list, fragment.draw);
    explanation_.fragments = std::move(history.fragments);
    explanation_.subpixels = std::move(history.subpixels);
    explanation_.passes.push_back({ExplainedPass::Kind::scene, pass.name, size_of(list), corner});
    if (const auto point = seen_point(explanation_.fragments)) {
      for (const auto& [index, depth_list] : depth_passes_)
        find_point(*point, depth_list, list, explanation_.passes[index]);
    }
  }

  // A pass that fills its picture, which may be larger or smaller than the image.
  void follow_picture(ExplainedPass::Kind kind, const std::string& name, const DrawList& list,
                      Targets& targets) {
    const ivec2 pixel(explanation_.x * list.width / explanation_.width,
                      explanation_.y * list.height / explanation_.height);
    PixelHistory history =
        trace_pixels(renderer_, list, targets, pixel, std::max(list.width / explanation_.width, 1));
    std::erase_if(history.fragments, [](const ExplainedFragment& fragment) { return fragment.subpixel > 0; });
    for (ExplainedFragment& fragment : history.fragments) {
      fragment.names.object = fragment.names.material = name;
      // The quad's place in the world says nothing.
      std::erase_if(fragment.values, [](const TracedValue& value) {
        return value.kind == Watched::Kind::input && value.name != "uv" && value.name != "frag_coord";
      });
    }
    explanation_.passes.push_back({kind, name, size_of(list), pixel, std::move(history.fragments)});
  }

  // Where a pass from another view sees the point, and what it has there.
  void find_point(const glm::dvec3& point, const DrawList& list, const DrawList& scene_list,
                  ExplainedPass& pass) {
    const glm::dvec3 local = affine::point(glm::inverse(list.view.camera_to_world), point);
    const double pixel_size = list.view.height_at(-local.z) / list.height;
    const double x = list.width / 2.0 + local.x / pixel_size, y = list.height / 2.0 - local.y / pixel_size;
    if (!(pixel_size > 0 && x >= 0 && y >= 0 && x < list.width && y < list.height)) return;
    const ivec2 pixel{int(x), int(y)};
    Probe only_there({pixel.x, pixel.y, pixel.x, pixel.y});
    Targets targets(Target::depth | Target::id | Target::layers);
    renderer_.render(list, targets, &only_there);

    pass.pixel = pixel;
    pass.point_distance = float(-local.z);
    pass.nearest_distance = targets.depth.at(pixel.x, pixel.y);
    // The texel's middle is not quite at the point, whose own surface must not count.
    pass.through_blended = targets.layers.through(pixel.x, pixel.y, float(-local.z - 2 * pixel_size));
    if (const std::int32_t id = targets.id.at(pixel.x, pixel.y); id > 0) {
      const auto same = std::find_if(scene_list.draws.begin(), scene_list.draws.end(), [&](const Draw& draw) {
        return draw.object == list.draws[id - 1].object;
      });
      pass.nearest_object = scene_.names(scene_list, same - scene_list.draws.begin()).object;
    }
  }

  const PreparedScene& scene_;
  Renderer& renderer_;
  Explanation& explanation_;
  // These wait until the scene's pass has shown which point to look for. With their places in `passes`.
  std::vector<std::pair<std::size_t, DrawList>> depth_passes_;
};

}  // namespace

bool TracedValue::is_finite() const {
  return std::all_of(components.begin(), components.end(), [](float x) { return std::isfinite(x); });
}

float ExplainedFragment::nearest_distance() const {
  float nearest = INFINITY;
  for (const SampleFate& fate : samples) {
    if (fate.covered) nearest = std::min(nearest, fate.distance);
  }
  return nearest;
}

const TracedValue* ExplainedFragment::first_bad_value() const {
  for (const TracedValue& value : values) {
    if (value.kind != Watched::Kind::input && !value.is_finite()) return &value;
  }
  return nullptr;
}

std::string_view outcome_name(Outcome outcome) {
  constexpr std::string_view names[] = {"drawn", "blended", "discarded", "hidden", "culled"};
  return names[int(outcome)];
}

Explanation explain_pixel(const PreparedScene& scene, Renderer& renderer, int x, int y,
                          const Moment& moment) {
  const ImageSettings& image = scene.scene().image;
  if (x < 0 || y < 0 || x >= image.width || y >= image.height) {
    throw Error(fmt::format("pixel {},{} is outside the {}x{} image, whose pixels run from 0,0 to {},{}", x,
                            y, image.width, image.height, image.width - 1, image.height - 1));
  }
  std::vector<Pass> frame;
  scene.passes(moment, Target::color, frame);
  Explanation explanation{x,
                          y,
                          image.width,
                          image.height,
                          moment.time,
                          frame.front().list.background,
                          float(image.exposure.at(moment.time)),
                          image.tone_map};
  Follower(scene, renderer, explanation).follow(frame);
  return explanation;
}

}  // namespace kiln
