#include "tools/studio/worker/values.hpp"

#include <fmt/core.h>

#include "rasterizer/scene/uniforms.hpp"
#include "tools/cli/param_bytes.hpp"

namespace kiln::studio {
namespace {

using cli::read_as;

constexpr const char* type_names[] = {"number", "integer", "boolean", "vec2", "vec3",  "ivec2",
                                      "color",  "texture", "choice",  "text", "record"};
constexpr const char* shape_names[] = {"single", "optional", "list"};

// 0.1, and not 0.10000000149011612.
double as_written(float value) { return std::strtod(fmt::format("{}", value).c_str(), nullptr); }

Json read_value(const std::byte* value, const Param& param) {
  const auto number = [&](int i) { return as_written(read_as<float>(value + i * sizeof(float))); };
  switch (param.type) {
    case ParamType::number:
      return number(0);
    case ParamType::integer:
      return read_as<int>(value);
    case ParamType::boolean:
      return read_as<bool>(value);
    case ParamType::vec2:
      return {number(0), number(1)};
    case ParamType::vec3:
      return {number(0), number(1), number(2)};
    case ParamType::ivec2:
      return {read_as<int>(value), read_as<int>(value + sizeof(int))};
    case ParamType::color:
      return {linear_to_srgb(number(0)), linear_to_srgb(number(1)), linear_to_srgb(number(2)), number(3)};
    case ParamType::choice:
      return choices_of(param).at(read_as<int>(value));
    case ParamType::text:
      return read_as<const char*>(value) ? Json(read_as<const char*>(value)) : Json();
    case ParamType::record:
      return read_values(*param.record, value);
    case ParamType::texture:
      break;
  }
  return {};
}

Json read_member(const void* owner, const Param& param) {
  Json items = Json::array();
  for (const std::byte* value : cli::values_in(owner, param)) items.push_back(read_value(value, param));
  if (param.shape == ParamShape::list) return items;
  return items.empty() ? Json() : items.front();
}

// What a new item of a list starts as, or an optional value that is switched on.
Json blank_value(const void* defaults, const Param& param) {
  if (param.shape != ParamShape::list)
    return read_value(static_cast<const std::byte*>(defaults) + param.offset, param);
  if (param.record) return read_values(*param.record, param.record->defaults);
  return read_value(std::vector<std::byte>(param.value_size).data(), param);
}

const Param& param_named(const Record& record, const std::string& name) {
  if (const Param* param = find_param(record, name)) return *param;
  throw Error("there is no parameter '" + name + "'");
}

Setting member_setting(const Json& value, const Param& param);

Setting value_setting(const Json& value, const Param& param) {
  // Whole numbers must fit an int, and the rest a float.
  const bool is_whole = param.type == ParamType::integer || param.type == ParamType::ivec2;
  const auto in_range = [&](const Json& given) {
    const double widest = is_whole ? 1e9 : 1e30, number = std::clamp(given.get<double>(), -widest, widest);
    return std::clamp(is_whole ? std::round(number) : number, as_written(param.min), as_written(param.max));
  };
  const auto unit = [&](int i) { return std::clamp(value.at(i).get<double>(), 0.0, 1.0); };
  const auto linear = [&](int i) { return float(srgb_to_linear(unit(i))); };
  switch (param.type) {
    case ParamType::number:
    case ParamType::integer:
      return {param.name, Animated(in_range(value))};
    case ParamType::boolean:
      return {param.name, Animated(value.get<bool>() ? 1.0 : 0.0)};
    case ParamType::vec2:
    case ParamType::ivec2:
      return {param.name, Animated(glm::dvec2(in_range(value.at(0)), in_range(value.at(1))))};
    case ParamType::vec3:
      return {param.name, Point(in_range(value.at(0)), in_range(value.at(1)), in_range(value.at(2)))};
    case ParamType::color:
      return {param.name, Animated(Color(linear(0), linear(1), linear(2), float(unit(3))))};
    case ParamType::choice:
    case ParamType::text:
      return {param.name, value.get<std::string>()};
    case ParamType::texture:
      throw Error("the page cannot choose a texture");
    case ParamType::record:
      break;
  }
  Setting::Items fields;
  for (const Param& field : param.record->params) {
    const Json given = value.value(field.name, Json());
    if (!given.is_null()) fields.push_back(member_setting(given, field));
  }
  return {param.name, std::move(fields)};
}

Setting member_setting(const Json& value, const Param& param) {
  if (param.shape != ParamShape::list) return value_setting(value, param);
  Setting::Items items;
  for (const Json& item : value) items.push_back(value_setting(item, param));
  return {param.name, std::move(items)};
}

void edit_list(Setting::Items& items, const Param& param, std::span<const Json> path, const Json& value) {
  const std::size_t index = path[0];
  if (path.size() > 1) {
    if (!param.record || index >= items.size()) throw Error(fmt::format("'{}' has no such item", param.name));
    edit_settings(std::get<Setting::Items>(items[index].value), *param.record, path.subspan(1), value);
  } else if (value.is_null()) {
    if (index < items.size()) items.erase(items.begin() + std::ptrdiff_t(index));
  } else {
    Setting item = value_setting(value, param);
    (index < items.size() ? items[index] : items.emplace_back()) = std::move(item);
  }
}

}  // namespace

Json describe_params(const Record& record) {
  Json params = Json::array();
  for (const Param& param : record.params) {
    if (param.type == ParamType::texture) continue;
    params.push_back({{"name", param.name},
                      {"help", param.help},
                      {"type", type_names[int(param.type)]},
                      {"shape", shape_names[int(param.shape)]},
                      {"min", as_written(param.min)},  // Infinity becomes null.
                      {"max", as_written(param.max)},
                      {"blank", blank_value(record.defaults, param)},
                      {"choices", param.choices ? choices_of(param) : std::vector<std::string>()},
                      {"fields", param.record ? describe_params(*param.record) : Json::array()}});
  }
  return params;
}

Json read_values(const Record& record, const void* values) {
  Json members = Json::object();
  for (const Param& param : record.params) members[param.name] = read_member(values, param);
  return members;
}

void edit_settings(Setting::Items& settings, const Record& record, std::span<const Json> path,
                   const Json& value) {
  const Param& param = param_named(record, path[0]);
  const auto is_it = [&](const Setting& setting) { return setting.name == param.name; };
  if (path.size() == 1) {
    Setting::Items replacement;
    if (!value.is_null()) replacement.push_back(member_setting(value, param));
    const auto place = std::find_if(settings.begin(), settings.end(), is_it);
    settings.insert(place == settings.end() ? place : settings.erase(place), replacement.begin(),
                    replacement.end());
    return;
  }
  const bool is_list = param.shape == ParamShape::list;
  if (!is_list && !param.record) throw Error(fmt::format("'{}' has no parts", param.name));
  if (!find_setting(settings, param.name)) {
    settings.push_back(member_setting(is_list ? read_member(record.defaults, param) : Json::object(), param));
  }
  auto& parts = std::get<Setting::Items>(std::find_if(settings.begin(), settings.end(), is_it)->value);
  is_list ? edit_list(parts, param, path.subspan(1), value)
          : edit_settings(parts, *param.record, path.subspan(1), value);
}

const Setting* find_setting(const Setting::Items& settings, std::string_view name) {
  const auto found = std::find_if(settings.begin(), settings.end(),
                                  [&](const Setting& setting) { return setting.name == name; });
  return found == settings.end() ? nullptr : &*found;
}

Json to_array(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

glm::dvec3 to_vector(const Json& array) {
  return {array.at(0).get<double>(), array.at(1).get<double>(), array.at(2).get<double>()};
}

}  // namespace kiln::studio
