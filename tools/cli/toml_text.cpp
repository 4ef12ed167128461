#include "tools/cli/toml_text.hpp"

#include <algorithm>
#include <cmath>

// The packaged toml++ library writes 0.1 as 0.10000000000000001. So this file compiles a printer that finds
// the shortest digits, in a namespace of its own.
#define TOML_FLOAT_CHARCONV 1
#define TOML_ENABLE_PARSER 0
#define toml toml_printer  // NOLINT(readability-identifier-naming)
// It guesses a number's width by casting its logarithm to size_t, which is undefined below 0.1.
#define log10(x) std::max(std::log10(x), 0.0)
#include <fmt/core.h>
#include <toml++/toml.h>
#undef log10

#include <sstream>

#include "rasterizer/scene/choice_names.hpp"
#include "rasterizer/scene/uniforms.hpp"

namespace kiln::cli {
namespace {

// toml++ has no type for "any value", so the functions here append what they make to an array.

toml::table inline_table() {
  toml::table table;
  table.is_inline(true);
  return table;
}

void append(toml::array& to, double number, const Param& param) {
  if (param.type == ParamType::boolean) {
    to.push_back(number >= 0.5);
  } else if (number == std::floor(number) && std::abs(number) < 1e15) {
    to.push_back(std::int64_t(number));
  } else {
    to.push_back(number);
  }
}

template <int N>
void append(toml::array& to, const glm::vec<N, double>& vector, const Param& = {}) {
  toml::array numbers;
  for (int i = 0; i < N; ++i) append(numbers, vector[i], {});
  to.push_back(std::move(numbers));
}

void append(toml::array& to, const glm::dmat4& m, const Param&) {
  toml::array rows;
  for (int row = 0; row < 4; ++row) append(rows, glm::dvec4(m[0][row], m[1][row], m[2][row], m[3][row]));
  to.push_back(std::move(rows));
}

// In hex if that says the same, since it was most likely chosen so.
void append(toml::array& to, const Color& color, const Param&) {
  std::string hex = "#";
  toml::array numbers;
  bool is_bytes = true;
  for (int i = 0; i < (color.w == 1 ? 3 : 4); ++i) {
    const double byte = 255 * (i < 3 ? linear_to_srgb(color[i]) : color[i]);
    is_bytes = is_bytes && std::abs(byte - std::round(byte)) <= 0.01 && byte > -0.5 && byte < 255.5;
    if (is_bytes) hex += fmt::format("{:02x}", nearest_int(byte));
    append(numbers, as_written(color[i]), {});
  }
  if (color.w == 0) return to.push_back("transparent");
  is_bytes ? to.push_back(hex) : to.push_back(std::move(numbers));
}

template <class T>
void append_animated(toml::array& to, const Animated<T>& value, const Reference& follow, const Param& param) {
  if (value.keys.empty() && !follow) return append(to, value.constant, param);
  toml::table table = inline_table();
  if (follow) table.insert("follow", follow.name);
  toml::array made;
  if (value.keys.empty()) {
    append(made, value.constant, param);
    table.insert("offset", made.front());
  } else {
    for (const Keyframe<T>& key : value.keys) {
      toml::array pair;
      append(pair, key.time, {});
      append(pair, key.value, param);
      made.push_back(std::move(pair));
    }
    table.insert("keys", std::move(made));
    if (value.ease != Ease::linear) table.insert("ease", choice_name(value.ease));
    if (value.loop) table.insert("loop", true);
  }
  to.push_back(std::move(table));
}

void insert(toml::table& table, const Setting& setting, const Param& param);

// Appends nothing for a texture that has no file.
void append_value(toml::array& to, const Setting::Value& value, const Param& param) {
  if (const auto* point = std::get_if<Point>(&value)) {
    append_animated(to, *point, point->follow, param);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    to.push_back(*text);
  } else if (const auto* picture = std::get_if<Picture>(&value)) {
    to.push_back(picture->name.name);
  } else if (const auto* fields = std::get_if<Setting::Items>(&value)) {
    toml::table table = inline_table();
    for (const Setting& field : *fields) insert(table, field, *find_param(*param.record, field.name));
    to.push_back(std::move(table));
  } else {
    visit_numbers(value, [&](const auto& animated) { append_animated(to, animated, {}, param); });
  }
}

void insert(toml::table& table, const Setting& setting, const Param& param) {
  toml::array made;
  if (param.shape == ParamShape::list) {
    for (const Setting& item : std::get<Setting::Items>(setting.value)) append_value(made, item.value, param);
    table.insert_or_assign(setting.name, std::move(made));
  } else {
    append_value(made, setting.value, param);
    if (!made.empty()) table.insert_or_assign(setting.name, made.front());
  }
}

std::string printed(const toml::node& node) {
  std::ostringstream text;
  text << toml::toml_formatter(
      node, toml::format_flags::allow_unicode_strings | toml::format_flags::indent_array_elements);
  return text.str();
}

}  // namespace

std::string toml_line(const Setting& setting, const Param& param) {
  toml::table holder;
  insert(holder, setting, param);
  if (holder.empty()) return "";
  // A long array comes on several lines. In a string, a newline is escaped.
  std::istringstream lines(printed(holder.begin()->second));
  std::string text;
  for (std::string line; std::getline(lines >> std::ws, line);) text += (text.empty() ? "" : " ") + line;
  return text;
}

std::string toml_text(const TomlTable& table) {
  toml::table made;
  for (const auto& [setting, param] : table.entries) insert(made, setting, param);
  for (auto name = table.path.rbegin(); name != table.path.rend(); ++name) {
    toml::table outer;
    if (table.is_array_item && name == table.path.rbegin()) {
      outer.insert(*name, toml::array{std::move(made)});
    } else {
      outer.insert(*name, std::move(made));
    }
    made = std::move(outer);
  }
  return printed(made) + '\n';
}

}  // namespace kiln::cli
