#include "tools/studio/worker/toml_text.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "rasterizer/scene/choice_names.hpp"
#include "tools/cli/color_text.hpp"
#include "tools/studio/worker/values.hpp"

namespace kiln::studio {
namespace {

using Texts = std::vector<std::string>;

std::string inline_table(const Texts& entries) { return fmt::format("{{ {} }}", fmt::join(entries, ", ")); }

std::string vector_text(const glm::dvec3& v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

template <class T, class Write>
Texts key_entries(const Animated<T>& value, Write write) {
  Texts keys;
  for (const Keyframe<T>& key : value.keys)
    keys.push_back(fmt::format("[{}, {}]", key.time, write(key.value)));
  Texts entries{fmt::format("keys = [{}]", fmt::join(keys, ", "))};
  if (value.ease != Ease::linear) entries.push_back(fmt::format("ease = \"{}\"", choice_name(value.ease)));
  if (value.loop) entries.emplace_back("loop = true");
  return entries;
}

template <class T, class Write>
std::string animated_text(const Animated<T>& value, Write write) {
  return value.keys.empty() ? write(value.constant) : inline_table(key_entries(value, write));
}

std::string one_value(const Setting& setting, const Param& param) {
  if (const auto* number = std::get_if<Animated<double>>(&setting.value)) {
    return animated_text(*number, [&](double value) {
      return param.type == ParamType::boolean ? fmt::format("{}", value >= 0.5) : fmt::format("{}", value);
    });
  }
  if (const auto* pair = std::get_if<Animated<glm::dvec2>>(&setting.value)) {
    return animated_text(*pair, [](const glm::dvec2& v) { return fmt::format("[{}, {}]", v.x, v.y); });
  }
  if (const auto* point = std::get_if<Point>(&setting.value)) return toml_value(*point);
  if (const auto* color = std::get_if<Animated<Color>>(&setting.value))
    return animated_text(*color, cli::color_text);
  if (const auto* text = std::get_if<std::string>(&setting.value)) return toml_string(*text);
  if (const auto* picture = std::get_if<Picture>(&setting.value)) return toml_string(picture->name.name);
  Texts entries;
  for (const Setting& field : std::get<Setting::Items>(setting.value)) {
    entries.push_back(toml_key(field.name) + " = " +
                      toml_value(field, *find_param(*param.record, field.name)));
  }
  return inline_table(entries);
}

}  // namespace

// Each of JSON's escapes is one of TOML's too.
std::string toml_string(std::string_view text) { return text_of(text); }

std::string toml_key(const std::string& key) {
  const auto is_bare = [](unsigned char letter) {
    return std::isalnum(letter) || letter == '_' || letter == '-';
  };
  return !key.empty() && std::all_of(key.begin(), key.end(), is_bare) ? key : toml_string(key);
}

std::string toml_value(const Point& point) {
  if (!point.follow) return animated_text(point, vector_text);
  Texts entries =
      point.keys.empty() ? Texts{"offset = " + vector_text(point.constant)} : key_entries(point, vector_text);
  entries.insert(entries.begin(), "follow = " + toml_string(point.follow.name));
  return inline_table(entries);
}

std::string toml_value(const Setting& setting, const Param& param) {
  if (param.shape != ParamShape::list) return one_value(setting, param);
  Texts items;
  for (const Setting& item : std::get<Setting::Items>(setting.value)) items.push_back(one_value(item, param));
  if (!param.record || items.empty()) return fmt::format("[{}]", fmt::join(items, ", "));
  return fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "));
}

glm::dvec3 rounded(const glm::dvec3& point, double scale) {
  double steps = 1;
  while (steps * scale < 1e4 && steps < 1e20) steps *= 10;
  return glm::round(point * steps) / steps + 0.0;  // Adding 0 turns -0 into 0.
}

}  // namespace kiln::studio
