#include "rasterizer/scene/prepared_scene.hpp"

#include <fmt/core.h>

#include <set>

#include "rasterizer/core/default_arithmetic.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/scene/camera_rig.hpp"
#include "rasterizer/scene/frame_passes.hpp"
#include "rasterizer/scene/lighting.hpp"
#include "rasterizer/scene/pick.hpp"

namespace kiln {
namespace {

Scene checked(Scene scene) {
  const ImageSettings& image = scene.image;
  if (image.supersample < 1 || image.supersample > ImageSettings::most_supersample) {
    throw Error(fmt::format("supersample must be from 1 to {}", ImageSettings::most_supersample));
  }
  if (std::min(image.width, image.height) < 1 ||
      std::max(image.width, image.height) > limits::image_side / image.supersample) {
    throw Error(
        fmt::format("cannot draw {}x{} pixels with supersample {}; the limit is {} a side once multiplied",
                    image.width, image.height, image.supersample, limits::image_side));
  }
  if (image.post.size() > ImageSettings::most_post) {
    throw Error(image.post.back().place,
                fmt::format("'post' may have {} materials at most", ImageSettings::most_post));
  }
  check_model_sizes(scene);
  return scene;
}

// When the record with these fields happens.
double time_of(const Setting::Items& fields) {
  for (const Setting& field : fields) {
    const auto* number = std::get_if<Animated<double>>(&field.value);
    if (number && field.name == "time") return number->at(0);
  }
  return 0;
}

// How many draws of the same object come before this one.
std::size_t place_in_object(const DrawList& list, std::size_t draw) {
  const auto is_earlier = [&](const Draw& other) { return other.object < list.draws[draw].object; };
  return draw - std::size_t(std::partition_point(list.draws.begin(), list.draws.end(), is_earlier) -
                            list.draws.begin());
}

}  // namespace

struct PreparedScene::State {
  Scene scene;
  const EffectSet effects;
  const Hierarchy hierarchy{scene.objects};
  const MaterialTable materials;
  const ivec2 image_size{scene.image.width, scene.image.height};
  const CameraRig camera{scene, hierarchy, materials, image_size};
  const double duration = scene.duration ? *scene.duration : last_key_time(scene);
  std::vector<std::vector<std::uint32_t>> nodes;  // For each object, the node behind each draw of one copy.
  std::vector<std::vector<std::uint32_t>> distinct_nodes;  // The same, sorted and without repeats.
  std::vector<std::uint32_t> first_ids{1};

  // By the width and height that they are framed for.
  using OtherCameras = std::map<std::pair<int, int>, CameraRig>;

  State(Scene given, EffectSet given_effects, const MaterialTable* earlier = nullptr)
      : scene(checked(std::move(given))),
        effects(std::move(given_effects)),
        materials(scene, effects, hierarchy, earlier) {
    OtherCameras cameras;
    for (Material& material : scene.materials) resolve_pixels(material, material.settings, cameras);
    for (std::size_t object = 0; object < scene.objects.size(); ++object) {
      std::vector<std::uint32_t>& of_object = nodes.emplace_back();
      for (const PlacedMesh& part : pose_object(scene.objects[object], 0).meshes) {
        of_object.insert(of_object.end(), materials.passes(object, part.material).size(), part.node);
      }
      const std::set<std::uint32_t> distinct(of_object.begin(), of_object.end());
      distinct_nodes.emplace_back(distinct.begin(), distinct.end());
      const int crowd = hierarchy.crowd_of(object);
      const std::uint32_t copies = crowd == Hierarchy::none ? 1 : scene.objects[crowd].crowd->count;
      first_ids.push_back(first_ids.back() + std::max(1u, copies * std::uint32_t(distinct.size())));
    }
  }

  void fill(const Moment& moment, DrawList& list) const {
    const Cast cast(scene, hierarchy, moment.time);
    list.width = scene.image.width;
    list.height = scene.image.height;
    list.samples = scene.image.samples;
    list.supersample = 1;
    list.background = scene.image.background.at(moment.time);
    list.exposure = float(scene.image.exposure.at(moment.time));
    list.tone_map = scene.image.tone_map;
    list.time = float(moment.time);
    list.view = camera.view(cast, moment.view);
    list.owned.clear();
    fill_lights(cast, list);
    materials.fill(cast.snapshot, list);
    cast.fill(materials, list);
  }

  // The frame's geometry, as it would be in an image of another size.
  DrawList sketch(double time, ivec2 size, OtherCameras& cameras) const {
    const CameraRig& rig =
        size == image_size
            ? camera
            : cameras.try_emplace({size.x, size.y}, scene, hierarchy, materials, size).first->second;
    const Cast cast(scene, hierarchy, time);
    DrawList list{.width = size.x, .height = size.y, .time = float(time), .view = rig.view(cast, 0)};
    materials.sketch(list);
    cast.fill(materials, list);
    return list;
  }

  // Turns each point that is given as a pixel into the place that a click there would hit.
  void resolve_pixels(const Material& material, Setting::Items& settings, OtherCameras& cameras) const {
    for (Setting& setting : settings) {
      if (auto* items = std::get_if<Setting::Items>(&setting.value))
        resolve_pixels(material, *items, cameras);
      auto* point = std::get_if<Point>(&setting.value);
      if (!point || !point->pixel) continue;
      const DrawList list = sketch(time_of(settings), point->pixel->image_size.value_or(image_size), cameras);
      const glm::dvec2 pixel = point->pixel->position;
      auto hit =
          pick(list, pixel, [&](const Draw& draw) { return materials.is_from(draw.material, material); });
      if (!hit) hit = pick(list, pixel, [](const Draw&) { return true; });
      if (!hit) {
        throw Error(point->pixel->place,
                    fmt::format("nothing is seen at pixel [{}, {}] of the {}x{} image at {} s", pixel.x,
                                pixel.y, list.width, list.height, list.time));
      }
      *point = *hit;
    }
  }
};

PreparedScene::PreparedScene(Scene scene, EffectSet effects) {
  with_default_arithmetic(
      [&] { state_ = std::make_shared<const State>(std::move(scene), std::move(effects)); });
}

PreparedScene::PreparedScene(Scene scene, const PreparedScene& earlier) {
  with_default_arithmetic([&] {
    state_ = std::make_shared<const State>(std::move(scene), earlier.effects(), &earlier.state_->materials);
  });
}

const Scene& PreparedScene::scene() const { return state_->scene; }

const EffectSet& PreparedScene::effects() const { return state_->effects; }

double PreparedScene::duration() const { return state_->duration; }

DrawList PreparedScene::draw_list(const Moment& moment) const {
  DrawList list;
  draw_list(moment, list);
  return list;
}

void PreparedScene::draw_list(const Moment& moment, DrawList& list) const {
  with_default_arithmetic([&] { state_->fill(moment, list); });
  list.owned.push_back(state_);
}

DrawNames PreparedScene::names(const DrawList& list, std::size_t draw) const {
  const std::uint32_t index = list.draws.at(draw).object;
  const std::uint32_t material = list.draws[draw].material;
  const SceneObject& object = scene().objects.at(index);
  const std::size_t within_object = place_in_object(list, draw);
  const std::vector<std::uint32_t>& nodes = state_->nodes[index];

  std::string part = object.model ? object.model->nodes[nodes[within_object % nodes.size()]].name : "";
  if (state_->hierarchy.crowd_of(index) != Hierarchy::none) {
    part = fmt::format("copy {}{}{}", within_object / nodes.size(), part.empty() ? "" : ", ", part);
  }
  return {object.name.empty() ? fmt::format("objects[{}]", index) : object.name, part,
          state_->materials.name(material), list.materials[material].effect->info().name};
}

std::uint32_t PreparedScene::id(const DrawList& list, std::size_t draw) const {
  const std::uint32_t object = list.draws.at(draw).object;
  const std::vector<std::uint32_t>&nodes = state_->nodes[object], &distinct = state_->distinct_nodes[object];
  const std::size_t place = place_in_object(list, draw), copy = place / nodes.size();
  const auto node = std::lower_bound(distinct.begin(), distinct.end(), nodes[place % nodes.size()]);
  return state_->first_ids[object] + std::uint32_t(copy * distinct.size() + (node - distinct.begin()));
}

void PreparedScene::passes(const Moment& moment, Target wanted, std::vector<Pass>& frame) const {
  if (frame.empty()) frame.emplace_back();
  draw_list(moment, frame.front().list);
  with_default_arithmetic([&] {
    complete_frame({state_->scene, state_->effects, state_->hierarchy, state_->materials, moment.time},
                   wanted, frame);
  });
}

Image PreparedScene::render(Renderer& renderer, const Moment& moment) const {
  std::vector<Pass> frame;
  passes(moment, Target::color, frame);
  renderer.render(frame);
  return std::move(last_to_write(frame, Target::color).targets.color);
}

}  // namespace kiln
