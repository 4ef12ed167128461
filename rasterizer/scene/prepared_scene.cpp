#include "rasterizer/scene/prepared_scene.hpp"

#include <fmt/core.h>

#include <set>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/scene/camera_rig.hpp"
#include "rasterizer/scene/lighting.hpp"
#include "rasterizer/scene/pick.hpp"
#include "rasterizer/scene/supersample.hpp"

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
  const CameraRig camera{scene, hierarchy};
  const double duration = scene.duration ? *scene.duration : last_key_time(scene);
  std::vector<std::vector<std::uint32_t>> nodes;  // For each object, the node behind each draw of one copy.
  std::vector<std::vector<std::uint32_t>> distinct_nodes;  // The same, sorted and without repeats.
  std::vector<std::uint32_t> first_ids{1};

  State(Scene given, EffectSet given_effects, const MaterialTable* earlier = nullptr)
      : scene(checked(std::move(given))),
        effects(std::move(given_effects)),
        materials(scene, effects, hierarchy, earlier) {
    for (Material& material : scene.materials) resolve_pixels(material, material.settings);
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
    list.background = scene.image.background.at(moment.time);
    list.tone_map = scene.image.tone_map;
    list.time = float(moment.time);
    list.view = camera.view(cast, moment.view);
    list.owned.clear();
    fill_lights(cast, list);
    materials.fill(cast.snapshot, list);
    cast.fill(materials, list);
  }

  // Turns each point that is given as a pixel into the place that a click there would hit.
  void resolve_pixels(const Material& material, Setting::Items& settings) const {
    for (Setting& setting : settings) {
      if (auto* items = std::get_if<Setting::Items>(&setting.value)) resolve_pixels(material, *items);
      auto* point = std::get_if<Point>(&setting.value);
      if (!point || !point->pixel) continue;
      DrawList list;
      fill({time_of(settings)}, list);
      if (const std::optional<ivec2> size = point->pixel->image_size) {
        list.width = size->x;
        list.height = size->y;
      }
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

PreparedScene::PreparedScene(Scene scene, EffectSet effects)
    : state_(std::make_shared<const State>(std::move(scene), std::move(effects))) {}

PreparedScene::PreparedScene(Scene scene, const PreparedScene& earlier)
    : state_(std::make_shared<const State>(std::move(scene), earlier.effects(), &earlier.state_->materials)) {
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
  state_->fill(moment, list);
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

Image PreparedScene::render(Renderer& renderer, const Moment& moment) const {
  DrawList list = draw_list(moment);
  Image image;
  render(renderer, list, image);
  return image;
}

void PreparedScene::render(Renderer& renderer, DrawList& list, Image& image, Image* large) const {
  const int factor = scene().image.supersample;
  if (factor == 1) return renderer.render(list, image);
  list.enlarge(factor);
  Image own;
  if (!large) large = &own;
  renderer.render(list, *large);
  shrink(*large, factor, image);
}

}  // namespace kiln
