// [materials.NAME]: the common keys, and the effect's own by way of its parameter table.
#include <fmt/core.h>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/formats/scene_tables.hpp"
#include "rasterizer/scene/uniforms.hpp"

namespace kiln::toml_file {
namespace {

// By way of their shortest decimals, so that 0.1 in a file meets a limit of 0.1f.
Range range_of(const Param& param) {
  const auto limit = [](float given) { return std::clamp(as_written(given), -Range::widest, Range::widest); };
  return {.low = limit(param.min), .high = limit(param.max), .whole = form_of(param).scalar == Scalar::whole};
}

struct SettingReader {
  SceneAssets& assets;
  std::optional<ivec2> written_size;

  Point point_at_pixel(const Field& field) const {
    Point point;
    point.pixel = {as<glm::dvec2>(field), field.place(), field.is_override() ? std::nullopt : written_size};
    return point;
  }

  Point read_point(const Field& field, const Range& range) const {
    if (field.kind() == Field::Kind::table) {
      Table table(field);
      if (const auto pixel = table.take("pixel")) {
        table.finish();
        return point_at_pixel(*pixel);
      }
    }
    return as<Point>(field, range);
  }

  Setting::Items take_all(Table& table, const Record& record) const {
    Setting::Items settings;
    for (const Param& param : record.params) {
      if (const auto field = table.take(param.name)) settings.push_back(setting(*field, param));
    }
    return settings;
  }

  Setting setting(const Field& field, const Param& param) const {
    if (param.shape != ParamShape::list) return one_value(field, param);
    if (field.kind() != Field::Kind::array) field.must_be("a list in [ ], whose items may each have keys");
    Setting::Items items;
    for (const Field& item : field.items()) items.push_back(one_value(item, param));
    return {param.name, std::move(items)};
  }

  Setting one_value(const Field& field, const Param& param) const {
    if (param.record) {
      return {param.name, field.kind() == Field::Kind::table ? named_fields(field, *param.record)
                                                             : ordered_fields(field, *param.record)};
    }
    if (param.type == ParamType::texture) return {param.name, assets.picture(field)};
    if (param.type == ParamType::boolean) return {param.name, animated_switch(field)};
    if (param.type == ParamType::vec3) return {param.name, read_point(field, range_of(param))};
    if (param.type == ParamType::choice) choose(field, choices_of(param));

    Setting::Value value = blank_value(param);
    if (!visit_numbers(value, [&](auto& animated) { read(field, animated, range_of(param)); }))
      value = field.text();
    return {param.name, std::move(value)};
  }

  // `pixel` stands in for the record's first point.
  Setting::Items named_fields(const Field& field, const Record& record) const {
    Table table(field);
    Setting::Items fields = take_all(table, record);
    const auto point = std::find_if(record.params.begin(), record.params.end(), [](const Param& param) {
      return param.type == ParamType::vec3 && param.shape != ParamShape::list;
    });
    if (const auto pixel = point == record.params.end() ? std::nullopt : table.take("pixel")) {
      if (std::any_of(fields.begin(), fields.end(),
                      [&](const Setting& given) { return given.name == point->name; })) {
        pixel->fail(fmt::format("give 'pixel' or '{}', not both", point->name));
      }
      fields.push_back({point->name, point_at_pixel(*pixel)});
    }
    table.finish();
    return fields;
  }

  Setting::Items ordered_fields(const Field& field, const Record& record) const {
    if (field.kind() != Field::Kind::array || field.items().empty() ||
        field.items().size() > record.params.size()) {
      std::string names;
      for (const Param& param : record.params) names += (names.empty() ? "" : ", ") + std::string(param.name);
      field.must_be(fmt::format("written as [{}], or as a table with those keys", names));
    }
    Setting::Items fields;
    for (const Field& item : field.items()) {
      const Param& param = record.params[fields.size()];
      fields.push_back(setting(item.renamed(param.name), param));
    }
    return fields;
  }
};

SheetPlayback read_playback(Table& table, const ivec2& cells) {
  SheetPlayback playback;
  // Cells change at their keys, since those in between belong to other animations.
  const auto get_whole = [&](const std::string& key, auto& value, const Range& range) {
    const auto field = table.take(key);
    if (!field) return;
    Animated<double> steps = animated_count(*field, range);
    if (field->kind() == Field::Kind::table && !Table(*field).take("ease")) steps.ease = Ease::step;
    value = steps;
  };
  get_whole("row", playback.row, {0, cells.y - 1.0});
  get_whole("column", playback.column, {0, cells.x - 1.0});
  get_whole("frames", playback.frames, {1, double(cells.x)});
  table.get("fps", playback.fps, {0, 1000});
  return playback;
}

}  // namespace

Setting::Items take_settings(Table& table, const Record& record, SceneAssets& assets,
                             std::optional<ivec2> written_size) {
  return SettingReader{assets, written_size}.take_all(table, record);
}

Material read_material(const Field& field, const EffectSet& effects, SceneAssets& assets,
                       std::optional<ivec2> written_size) {
  Material material{std::string(field.key())};
  Table table(field);
  table.get("effect", material.effect);
  // First, so that an effect may give one of the common names a meaning of its own.
  material.settings =
      take_settings(table, effects.find(material.effect).info().uniforms, assets, written_size);

  if (const auto texture = table.take("texture")) material.texture = assets.picture(*texture);
  table.get("color", material.color);
  table.get_choice<Filter>("filter", material.filter);
  table.get_choice<Wrap>("wrap", material.wrap);
  table.get_choice<Alpha>("alpha", material.alpha);
  table.get_choice<Cull>("cull", material.cull);
  table.get("cutoff", material.cutoff, {0, 1});
  table.get("flat", material.flat);
  table.get("smooth", material.smooth);
  table.get("casts_shadows", material.casts_shadows);
  table.get("affine", material.affine);
  table.get("anisotropy", material.anisotropy, {1, 16});
  table.get("cells", material.cells, {1, limits::texture_side});
  material.playback = read_playback(table, material.cells);
  table.get_choice<Billboard>("billboard", material.billboard);
  table.get("snap", material.snap, {0, limits::image_side});
  table.get("wobble", material.wobble, {0, Range::widest});
  table.get("wobble_size", material.wobble_size, {1e-9, Range::widest});
  table.get("wobble_speed", material.wobble_speed);
  table.get("uv_scale", material.uv_scale);
  table.get("uv_offset", material.uv_offset);
  table.get("next_pass", material.next_pass);
  table.finish();
  return material;
}

}  // namespace kiln::toml_file
