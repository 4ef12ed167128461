#include "rasterizer/formats/toml_values.hpp"

#include <fmt/core.h>

#include <limits>

namespace kiln::toml_file {
namespace {

constexpr std::string_view color_forms =
    R"(a colour: "#rgb", "#rrggbb", "#rrggbbaa", "transparent", or 3 or 4 numbers in 0..1)";

std::string describe(const Range& range) {
  const bool has_low = range.low > -Range::widest;
  const bool has_high = range.high < Range::widest;
  if (has_low && has_high)
    return fmt::format(fmt::runtime(range.open ? "above {:g} and below {:g}" : "from {:.10g} to {:.10g}"),
                       range.low, range.high);
  if (has_low) return fmt::format("{} {:g}", range.open ? "above" : "at least", range.low);
  if (has_high) return fmt::format("{} {:g}", range.open ? "below" : "at most", range.high);
  return "a finite number";
}

Color hex_color(const Field& field) {
  const std::string& text = field.text();
  if (text == "transparent") return {0, 0, 0, 0};
  const bool is_hex =
      text.starts_with('#') && text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
  if (!is_hex || (text.size() != 4 && text.size() != 7 && text.size() != 9)) field.must_be(color_forms);
  const std::size_t digits = text.size() == 4 ? 1 : 2;
  const auto channel = [&](std::size_t i) {
    return std::stoi(text.substr(1 + i * digits, digits), nullptr, 16) / (digits == 1 ? 15.0 : 255.0);
  };
  const auto linear = [&](std::size_t i) { return float(srgb_to_linear(channel(i))); };
  return {linear(0), linear(1), linear(2), text.size() == 9 ? float(channel(3)) : 1};
}

Color linear_color(const Field& field) {
  const auto channels = as<std::vector<double>>(field, not_negative);
  if (channels.size() != 3 && channels.size() != 4) field.must_be(color_forms);
  if (*std::max_element(channels.begin(), channels.end()) > 1) {
    std::string hex;
    for (const double channel : channels) hex += fmt::format("{:02x}", int(std::min(channel, 255.0)));
    field.fail(fmt::format(
        "a colour's numbers are linear light from 0 to 1; for sRGB bytes write the hex form, \"#{}\"", hex));
  }
  return {float(channels[0]), float(channels[1]), float(channels[2]),
          channels.size() == 4 ? float(channels[3]) : 1};
}

Range whole_numbers(Range range) {
  range.whole = true;
  return range;
}

template <int N>
void read_vector(const Field& field, glm::vec<N, double>& value, const Range& range) {
  const std::vector<Field> items =
      exactly(N, field, fmt::format("an array of {} {}numbers", N, range.whole ? "whole " : ""));
  for (int i = 0; i < N; ++i) read(items[i], value[i], range);
}

}  // namespace

void read(const Field& field, double& value, const Range& range) {
  value = field.number();
  if (!(std::abs(value) <= Range::widest))
    field.must_be(fmt::format("a number no larger than {:g}", Range::widest));
  const bool inside =
      range.open ? value > range.low && value < range.high : value >= range.low && value <= range.high;
  if (!inside) field.must_be(describe(range));
  if (!range.whole) return;
  if (value != std::floor(value)) field.must_be("a whole number");
  if (std::abs(value) > std::numeric_limits<int>::max()) field.must_be("a whole number of at most 31 bits");
}

void read(const Field& field, int& value, const Range& range) {
  value = int(as<double>(field, whole_numbers(range)));
}

void read(const Field& field, bool& value, const Range&) { value = field.boolean(); }

void read(const Field& field, std::string& value, const Range&) { value = field.text(); }

void read(const Field& field, Reference& value, const Range&) {
  value = {field.kind() == Field::Kind::number ? fmt::format("{}", field.number()) : field.text(),
           field.place()};
}

void read(const Field& field, ivec2& value, const Range& range) {
  const auto pair = as<glm::dvec2>(field, whole_numbers(range));
  value = {int(pair.x), int(pair.y)};
}

void read(const Field& field, glm::dvec2& value, const Range& range) { read_vector(field, value, range); }
void read(const Field& field, glm::dvec3& value, const Range& range) { read_vector(field, value, range); }
void read(const Field& field, glm::dvec4& value, const Range& range) { read_vector(field, value, range); }

void read(const Field& field, glm::dmat4& value, const Range& range) {
  constexpr std::string_view form = "a matrix: an array of 4 rows, each an array of 4 numbers";
  const std::vector<Field> rows = exactly(4, field, form);
  for (int row = 0; row < 4; ++row) {
    const std::vector<Field> numbers = exactly(4, rows[row], form);
    for (int column = 0; column < 4; ++column) read(numbers[column], value[column][row], range);
  }
}

void read(const Field& field, Color& value, const Range&) {
  if (field.kind() != Field::Kind::text && field.kind() != Field::Kind::array) field.must_be(color_forms);
  value = field.kind() == Field::Kind::text ? hex_color(field) : linear_color(field);
}

void read(const Field& field, Point& value, const Range& range) {
  const auto read_one = [&](const Field& one) { return as<glm::dvec3>(one, range); };
  value = {0, 0, 0};
  if (field.kind() != Field::Kind::table) {
    value.constant = read_one(field);
    return;
  }
  Table table(field);
  const bool has_keys = take_keys(table, value, read_one);
  hold_within(range, value);
  table.get("follow", value.follow);
  if (!has_keys) table.get("offset", value.constant);
  table.finish();
  if (!has_keys && !value.follow)
    field.fail("an animated value needs keys = [[time, value], ...] or follow = \"name\"");
}

Animated<double> animated_count(const Field& field, const Range& range) {
  return as<Animated<double>>(field, whole_numbers(range));
}

Animated<double> animated_switch(const Field& field) {
  Animated<double> value =
      animated<double>(field, [](const Field& one) { return one.boolean() ? 1.0 : 0.0; });
  value.ease = Ease::step;
  return value;
}

std::vector<Field> exactly(std::size_t count, const Field& field, std::string_view form) {
  if (field.kind() != Field::Kind::array) field.must_be(form);
  std::vector<Field> items = field.items();
  if (items.size() != count) field.must_be(form);
  return items;
}

int choose(const Field& field, const std::vector<std::string>& names) {
  return int(index_of_name(field.key(), {field.text(), field.place()}, names));
}

std::optional<Field> Table::take(const std::string& key) {
  valid_.push_back(key);
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Field& entry) { return entry.key() == key; });
  if (found == entries_.end()) return std::nullopt;
  const Field taken = *found;
  entries_.erase(found);
  return taken;
}

void Table::finish() const {
  if (entries_.empty()) return;
  const Field& stray = entries_.front();
  if (stray.key() == "lights" && !stray.is_override()) {
    stray.fail("unknown key 'lights' in this table; the scene's own goes above the file's first [table]");
  }
  Place line = stray.place();
  line.column = 0;  // That is the value's.
  throw unknown_name("key", {std::string(stray.key()), line}, valid_);
}

}  // namespace kiln::toml_file
