// [[objects]]: shapes, inline meshes, models and crowds.
#include <fmt/core.h>

#include <numeric>

#include "rasterizer/formats/scene_tables.hpp"

namespace kiln::toml_file {
namespace {

constexpr int most_segments = 1024;
constexpr int most_copies = 10'000'000;

// Takes an array with a value for each position.
template <class T, class Convert>
void take_attribute(Table& table, const std::string& key, std::size_t count, std::vector<T>& values,
                    Convert convert) {
  const std::optional<Field> field = table.take(key);
  if (!field) return;
  const std::string form = fmt::format("an array with a value for each of the {} positions", count);
  for (const Field& item : exactly(count, *field, form)) values.push_back(convert(item));
}

vec3 read_vec3(const Field& field) { return to_float(as<glm::dvec3>(field)); }

vec2 read_vec2(const Field& field) {
  const auto value = as<glm::dvec2>(field);
  return {float(value.x), float(value.y)};
}

// Null without `positions`.
std::shared_ptr<const Mesh> take_inline_mesh(Table& table, const std::optional<Field>& positions) {
  MeshData mesh;
  if (positions) {
    for (const Field& item : positions->items()) mesh.positions.push_back(read_vec3(item));
    if (mesh.positions.size() < 3) positions->must_be("an array of at least 3 points");
  }
  const std::size_t count = mesh.positions.size();
  take_attribute(table, "uvs", count, mesh.uvs, read_vec2);
  take_attribute(table, "normals", count, mesh.normals,
                 [](const Field& item) { return normalize(read_vec3(item)); });
  take_attribute(table, "colors", count, mesh.colors, [](const Field& item) { return as<Color>(item); });
  const std::optional<Field> triangles = table.take("triangles");
  if (!positions) {
    if (triangles) triangles->fail("'triangles' needs 'positions'");
    return nullptr;
  }

  if (triangles) {
    for (const Field& triangle : triangles->items()) {
      for (const Field& corner : exactly(3, triangle, "triples of [i, j, k]")) {
        mesh.indices.push_back(as<int>(corner, {0, double(count - 1)}));
      }
    }
  } else {
    if (count % 3 != 0) positions->must_be("three points for each triangle when there is no 'triangles'");
    mesh.indices.resize(count);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  }
  return std::make_shared<const Mesh>(std::move(mesh));
}

void take_shape(Table& table, const std::optional<Field>& shape, SceneAssets& assets, SceneObject& object) {
  int segments = 0;
  table.get("segments", segments, {1, most_segments});
  if (!shape) return;
  const int choice =
      choose(*shape, {"quad", "plane", "cube", "sphere", "cylinder", "cone", "torus", "screen"});
  object.screen = shape->text() == "screen";
  if (!object.screen) object.mesh = assets.shape(Shape(choice), segments);
}

void take_model(Table& table, const std::optional<Field>& model, SceneAssets& assets, SceneObject& object) {
  Reference gltf_scene;
  table.get("scene", gltf_scene);
  if (model) object.model = assets.model(*model, gltf_scene.name);
  if (const auto materials = table.take("materials")) {
    for (const Field& entry : materials->entries()) read(entry, object.materials[std::string(entry.key())]);
  }
  table.get("animation", object.animation);
  table.get("animation_speed", object.animation_speed);
  table.get("animation_start", object.animation_start);
}

// One number, or [least, most].
void take_interval(Table& table, const std::string& key, glm::dvec2& interval, const Range& range) {
  const std::optional<Field> field = table.take(key);
  if (!field) return;
  interval = field->kind() == Field::Kind::array ? as<glm::dvec2>(*field, range)
                                                 : glm::dvec2(as<double>(*field, range));
}

Crowd read_crowd(const Field& field) {
  Crowd crowd;
  Table table(field);
  std::optional<int> count;
  int seed = 0;
  table.get("count", count, {0, most_copies});
  table.get_choice<Crowd::Layout>("layout", crowd.layout);
  take_interval(table, "area", crowd.area, not_negative);
  table.get("seed", seed);
  take_interval(table, "heading", crowd.heading, {});
  take_interval(table, "scale", crowd.scale, positive);
  take_interval(table, "speed", crowd.speed, not_negative);
  table.get("wander", crowd.wander, not_negative);
  table.get("materials", crowd.materials);
  table.finish();
  if (!count) field.fail("a crowd needs a count");
  crowd.count = *count;
  crowd.seed = seed;
  return crowd;
}

Point read_scale(const Field& field) {
  Point scale;
  static_cast<Animated<glm::dvec3>&>(scale) = animated<glm::dvec3>(field, [](const Field& one) {
    return one.kind() == Field::Kind::array ? as<glm::dvec3>(one) : glm::dvec3(as<double>(one));
  });
  return scale;
}

}  // namespace

SceneObject read_object(const Field& field, SceneAssets& assets) {
  SceneObject object;
  object.place = field.place();
  Table table(field);
  table.get("name", object.name);
  const std::optional<Field> shape = table.take("shape");
  const std::optional<Field> model = table.take("model");
  const std::optional<Field> positions = table.take("positions");
  if (shape.has_value() + model.has_value() + positions.has_value() > 1) {
    field.fail("an object takes only one of 'shape', 'model' and 'positions'");
  }
  object.mesh = take_inline_mesh(table, positions);
  take_shape(table, shape, assets, object);
  take_model(table, model, assets, object);
  table.get_choice<bool>("up", object.z_up, {"y", "z"});

  table.get("material", object.material);
  table.get("position", object.position);
  table.get("rotation", object.rotation);
  if (const auto scale = table.take("scale")) object.scale = read_scale(*scale);
  if (const auto visible = table.take("visible")) object.visible = animated_switch(*visible);
  table.get("parent", object.parent);
  if (const auto crowd = table.take("crowd")) object.crowd = read_crowd(*crowd);
  table.finish();
  refuse_follow(object.rotation);
  if (object.material && !shape && !model && !positions) {
    field.fail("the object has a material but nothing to draw; give it a 'shape', a 'model' or 'positions'");
  }
  return object;
}

}  // namespace kiln::toml_file
