#include "tools/studio/worker/values.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>

namespace kiln::studio {
namespace {

constexpr const char* shape_names[] = {"single", "optional", "list"};

Json fields_json(const Setting::Items& settings, const Record& record);

Json value_json(const Setting& setting, const Param& param) {
  if (const auto* fields = std::get_if<Setting::Items>(&setting.value))
    return fields_json(*fields, *param.record);
  if (const auto* text = std::get_if<std::string>(&setting.value)) return *text;
  const ParamForm& form = form_of(param);
  Json numbers;
  visit_numbers(setting.value, [&](const auto& animated) {
    for (int i = 0; i < form.count(); ++i) {
      const double number = number_at(animated.constant, i);
      numbers.push_back(param.type == ParamType::color && i < 3 ? linear_to_srgb(number) : number);
    }
  });
  if (form.scalar == Scalar::boolean) return numbers[0] != 0;
  return form.count() == 1 ? numbers[0] : numbers;
}

Json fields_json(const Setting::Items& settings, const Record& record) {
  Json fields = Json::object();
  for (const Param& param : record.params) {
    Json& field = fields[param.name];
    const Setting* setting = find_setting(settings, param.name);
    if (!setting) continue;
    if (param.shape != ParamShape::list) {
      field = value_json(*setting, param);
      continue;
    }
    field = Json::array();
    for (const Setting& item : std::get<Setting::Items>(setting->value))
      field.push_back(value_json(item, param));
  }
  return fields;
}

// What a new item of a list starts as, or an optional value that is switched on.
Json blank_json(const void* defaults, const Param& param) {
  const std::vector<std::byte> zeros(param.value_size);
  const void* bytes = param.shape != ParamShape::list ? static_cast<const std::byte*>(defaults) + param.offset
                      : param.record                  ? param.record->defaults
                                                      : zeros.data();
  return value_json(read_value(static_cast<const std::byte*>(bytes), param), param);
}

// Number `i` of what the page sent, held within what the parameter takes.
double number_from(const Json& value, int i, const Param& param) {
  const ParamForm& form = form_of(param);
  if (form.scalar == Scalar::boolean) return value.get<bool>();
  const double number = (form.count() == 1 ? value : value.at(i)).get<double>();
  if (param.type == ParamType::color) {
    const double unit = std::clamp(number, 0.0, 1.0);
    return i < 3 ? srgb_to_linear(unit) : unit;
  }
  // Whole numbers must fit an int, and the rest a float.
  const double fitting = form.scalar == Scalar::whole ? std::round(std::clamp(number, -1e9, 1e9))
                                                      : std::clamp(number, -1e30, 1e30);
  return std::clamp(fitting, as_written(param.min), as_written(param.max));
}

const Param& param_named(const Record& record, const std::string& name) {
  if (const Param* param = find_param(record, name)) return *param;
  throw Error("there is no parameter '" + name + "'");
}

Setting member_setting(const Json& value, const Param& param);

Setting value_setting(const Json& value, const Param& param) {
  if (param.type == ParamType::texture) throw Error("the page cannot choose a texture");
  if (!param.record) {
    Setting::Value result = blank_value(param);
    const auto fill = [&](auto& animated) {
      for (int i = 0; i < form_of(param).count(); ++i)
        number_at(animated.constant, i) = number_from(value, i, param);
    };
    if (!visit_numbers(result, fill)) result = value.get<std::string>();
    return {param.name, std::move(result)};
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
                      {"type", form_of(param).name},
                      {"shape", shape_names[int(param.shape)]},
                      {"min", as_written(param.min)},  // Infinity becomes null.
                      {"max", as_written(param.max)},
                      {"blank", blank_json(record.defaults, param)},
                      {"choices", choices_of(param)},
                      {"fields", param.record ? describe_params(*param.record) : Json::array()}});
  }
  return params;
}

Json read_values(const Record& record, const void* values) {
  return fields_json(read_settings(record, values), record);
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
    const Setting::Items defaults = read_settings(record, record.defaults);
    settings.push_back(is_list ? *find_setting(defaults, param.name) : Setting{param.name, Setting::Items()});
  }
  auto& parts = std::get<Setting::Items>(std::find_if(settings.begin(), settings.end(), is_it)->value);
  is_list ? edit_list(parts, param, path.subspan(1), value)
          : edit_settings(parts, *param.record, path.subspan(1), value);
}

Json to_array(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

glm::dvec3 to_vector(const Json& array) {
  return {array.at(0).get<double>(), array.at(1).get<double>(), array.at(2).get<double>()};
}

glm::dvec3 rounded(const glm::dvec3& point, double scale) {
  double steps = 1;
  while (steps * scale < 1e4 && steps < 1e20) steps *= 10;
  return glm::round(point * steps) / steps + 0.0;  // Adding 0 turns -0 into 0.
}

}  // namespace kiln::studio
