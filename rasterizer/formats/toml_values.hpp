// The kinds of value in a scene file. Each read() throws Error for a value of the wrong form or out of range.
#pragma once

#include <optional>

#include "rasterizer/core/color.hpp"
#include "rasterizer/formats/toml_document.hpp"
#include "rasterizer/scene/choice_names.hpp"

namespace kiln::toml_file {

// What a number, or each number of a vector, may be.
struct Range {
  static constexpr double widest = 1e30;  // Far enough inside a float's range to be multiplied a little.

  double low = -widest;
  double high = widest;
  bool open = false;  // The ends themselves are out.
  bool whole = false;
};
inline constexpr Range not_negative{0};
inline constexpr Range positive{0, Range::widest, true};

void read(const Field& field, double& value, const Range& range = {});
void read(const Field& field, int& value, const Range& range = {});
void read(const Field& field, bool& value, const Range& = {});
void read(const Field& field, std::string& value, const Range& = {});
void read(const Field& field, Reference& value, const Range& = {});
void read(const Field& field, ivec2& value, const Range& range = {});
void read(const Field& field, glm::dvec2& value, const Range& range = {});
void read(const Field& field, glm::dvec3& value, const Range& range = {});
void read(const Field& field, glm::dvec4& value, const Range& range = {});
// Written as four rows.
void read(const Field& field, glm::dmat4& value, const Range& range = {});
void read(const Field& field, Color& value, const Range& = {});
void read(const Field& field, Point& value, const Range& range = {});
template <class T>
void read(const Field& field, Animated<T>& value, const Range& range = {});
template <class T>
void read(const Field& field, std::optional<T>& value, const Range& range = {});
template <class T>
void read(const Field& field, std::vector<T>& values, const Range& range = {});

template <class T>
T as(const Field& field, const Range& range = {}) {
  T value{};
  read(field, value, range);
  return value;
}

// The items of an array that must have `count` of them. `form` says what it should look like.
std::vector<Field> exactly(std::size_t count, const Field& field, std::string_view form);
// The index of the field's text among the names.
int choose(const Field& field, const std::vector<std::string>& names);

// Reads a table's keys, and learns from what is asked for which keys are valid.
class Table {
 public:
  explicit Table(const Field& field) : field_(field), entries_(field.entries()) {}

  const Field& field() const { return field_; }
  // A key is handed out once: asking again finds nothing.
  std::optional<Field> take(const std::string& key);
  // Throws Error for a key that was never asked for, suggesting the nearest one that was.
  void finish() const;

  // These leave the value alone when the key is absent.
  template <class T>
  void get(const std::string& key, T& value, const Range& range = {}) {
    if (const auto found = take(key)) read(*found, value, range);
  }
  // The names are in the order of the enum's values.
  template <class Enum, class T>
  void get_choice(const std::string& key, T& value,
                  const std::vector<std::string>& names = choice_names(Enum{})) {
    if (const auto found = take(key)) value = Enum(choose(*found, names));
  }

 private:
  Field field_;
  std::vector<Field> entries_;  // Not yet taken.
  std::vector<std::string> valid_;
};

// Takes `keys`, `ease` and `loop`. Returns whether there were keys.
template <class T, class ReadOne>
bool take_keys(Table& table, Animated<T>& value, const ReadOne& read_one) {
  table.get_choice<Ease>("ease", value.ease);
  table.get("loop", value.loop);
  const std::optional<Field> keys = table.take("keys");
  if (!keys) return false;
  for (const Field& key : keys->items()) {
    const std::vector<Field> pair = exactly(2, key, "pairs of [time, value]");
    const auto time = as<double>(pair[0]);
    if (!value.keys.empty() && time < value.keys.back().time) key.fail("the keys must be in order of time");
    value.keys.push_back({time, read_one(pair[1].renamed(table.field().key()))});
  }
  if (value.keys.empty()) keys->fail("'keys' needs at least one [time, value]");
  return true;
}

// Keeps a spline in its range. It stops a hundredth of the way short of an end that is itself out.
template <class T>
void hold_within(const Range& range, Animated<T>& value) {
  value.lowest = range.low;
  value.highest = range.high;
  if constexpr (std::is_same_v<T, Color>) {
    value.lowest = 0;
    value.highest = 1;
  } else if constexpr (std::is_same_v<T, double>) {
    if (!range.open) return;
    const auto [least, most] = std::minmax_element(
        value.keys.begin(), value.keys.end(), [](const auto& a, const auto& b) { return a.value < b.value; });
    value.lowest = range.low + (least->value - range.low) / 100;
    value.highest = range.high - (range.high - most->value) / 100;
  }
}

// A constant, or a table with keys.
template <class T, class ReadOne>
Animated<T> animated(const Field& field, const ReadOne& read_one, const Range& range = {}) {
  if (field.kind() != Field::Kind::table) return read_one(field);
  Animated<T> value;
  Table table(field);
  const bool has_keys = take_keys(table, value, read_one);
  table.finish();
  if (!has_keys) field.fail("an animated value needs keys = [[time, value], ...]");
  hold_within(range, value);
  return value;
}

// Whole numbers at its keys.
Animated<double> animated_count(const Field& field, const Range& range);
// true as 1 and false as 0. It jumps at its keys.
Animated<double> animated_switch(const Field& field);

template <class T>
void read(const Field& field, Animated<T>& value, const Range& range) {
  value = animated<T>(
      field, [&](const Field& one) { return as<T>(one, range); }, range);
}

template <class T>
void read(const Field& field, std::optional<T>& value, const Range& range) {
  value = as<T>(field, range);
}

template <class T>
void read(const Field& field, std::vector<T>& values, const Range& range) {
  values.clear();
  for (const Field& item : field.items()) values.push_back(as<T>(item, range));
}

}  // namespace kiln::toml_file
