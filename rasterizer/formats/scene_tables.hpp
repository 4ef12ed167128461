// One function for each kind of table in a scene file. docs/scene-format.md lists their keys.
#pragma once

#include "rasterizer/formats/scene_assets.hpp"
#include "rasterizer/formats/toml_values.hpp"

namespace kiln::toml_file {

ImageSettings read_image_settings(const Field& field);
SceneCamera read_camera(const Field& field);
SceneLight read_light(const Field& field);
CheckSettings read_check(const Field& field);
// Pixels in the file count in `written_size`, the image's size before any override.
Material read_material(const Field& field, const EffectSet& effects, SceneAssets& assets,
                       std::optional<ivec2> written_size);
// Takes those of the table's keys that are an effect's parameters.
Setting::Items take_settings(Table& table, const Record& record, SceneAssets& assets,
                             std::optional<ivec2> written_size);
SceneObject read_object(const Field& field, SceneAssets& assets);

// For a value, such as a rotation, to which another object's position would mean nothing.
void refuse_follow(const Point& value);

}  // namespace kiln::toml_file
