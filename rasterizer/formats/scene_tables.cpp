#include "rasterizer/formats/scene_tables.hpp"

#include "rasterizer/core/limits.hpp"

namespace kiln::toml_file {
namespace {

constexpr Range image_side{1, limits::image_side};

Region read_region(const Field& field) {
  const std::vector<Field> items = exactly(4, field, "rectangles of [x, y, width, height]");
  const auto part = [&](int i) { return as<int>(items[i], {0, limits::image_side}); };
  return {part(0), part(1), part(2), part(3)};
}

}  // namespace

void refuse_follow(const Point& value) {
  if (value.follow) throw Error(value.follow.place, "only a position or a target can follow an object");
}

ImageSettings read_image_settings(const Field& field) {
  ImageSettings image;
  Table table(field);
  ivec2 size(image.width, image.height);
  table.get("size", size, image_side);
  image.width = size.x;
  image.height = size.y;
  if (const auto samples = table.take("samples")) {
    read(*samples, image.samples);
    if (image.samples != 1 && image.samples != 4) samples->must_be("1 or 4");
  }
  table.get("supersample", image.supersample, {1, ImageSettings::most_supersample});
  table.get("background", image.background);
  table.get_choice<ToneMap>("tone_map", image.tone_map);
  table.get("exposure", image.exposure, {0, 1e8});
  table.get("post", image.post);
  table.finish();
  return image;
}

SceneCamera read_camera(const Field& field) {
  SceneCamera camera;
  camera.place = field.place();
  Table table(field);
  table.get("position", camera.position);
  table.get("target", camera.target);
  table.get("up", camera.up);
  table.get("parent", camera.parent);
  table.get("orbit", camera.orbit);
  table.get("distance", camera.distance, positive);
  table.get("zoom", camera.zoom, positive);
  table.get("fov", camera.fov, {0, 180, true});
  table.get("orthographic", camera.orthographic);
  table.get("height", camera.height, positive);
  table.get("near", camera.near, not_negative);
  table.get("far", camera.far, positive);
  table.get("from_model", camera.from_model);
  table.finish();
  refuse_follow(camera.up);
  if (camera.position && (camera.orbit || camera.distance)) {
    field.fail("the camera has a position, so it cannot also have an orbit or a distance");
  }
  return camera;
}

SceneLight read_light(const Field& field) {
  SceneLight light;
  light.place = field.place();
  Table table(field);
  std::optional<LightType> type;
  std::optional<Point> direction;
  table.get_choice<LightType>("type", type);
  table.take("name");  // Only overrides use it.
  table.get("position", light.position);
  table.get("direction", direction);
  table.get("target", light.target);
  table.get("parent", light.parent);
  table.get("color", light.color);
  table.get("intensity", light.intensity, not_negative);
  table.get("range", light.range, not_negative);
  table.get("inner_angle", light.inner_angle, {0, 180});
  table.get("outer_angle", light.outer_angle, {0, 180});
  table.get("shadows", light.shadows);
  table.finish();
  if (!type && (direction || light.target))
    field.fail(R"(a light that is aimed needs type = "directional" or "spot")");
  if (direction && light.target) field.fail("a light takes a direction or a target, not both");
  light.type = type.value_or(light.type);
  if (light.shadows && light.type == LightType::point)
    field.fail("only directional and spot lights cast shadows");
  light.direction = direction.value_or(light.direction);
  refuse_follow(light.direction);
  return light;
}

CheckSettings read_check(const Field& field) {
  CheckSettings check;
  Table table(field);
  table.get("name", check.name);
  if (const auto times = table.take("times")) {
    read(*times, check.times);
    if (check.times.empty())
      times->fail("'times' needs at least one time; to check nothing, write skip = true");
  }
  table.get("size", check.size, image_side);
  table.get("skip", check.skip);
  table.get("threshold", check.tolerance.threshold, {0, 255});
  table.get("max_pixels", check.tolerance.max_pixels, not_negative);
  table.get("max_percent", check.tolerance.max_percent, {0, 100});
  table.get("min_ssim", check.tolerance.min_ssim, {0, 1});
  if (const auto ignore = table.take("ignore")) {
    for (const Field& region : ignore->items()) check.tolerance.ignore.push_back(read_region(region));
  }
  table.finish();
  return check;
}

}  // namespace kiln::toml_file
