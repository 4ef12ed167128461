#include "rasterizer/formats/toml_document.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "rasterizer/core/default_arithmetic.hpp"
#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/toml_depth.hpp"
#include "rasterizer/scene/reference.hpp"

namespace kiln::toml_file {
namespace {

// A value that an override made has this, then the override, in place of a file's name.
constexpr char override_mark = '\0';

const toml::node& node_at(const void* node) { return *static_cast<const toml::node*>(node); }

std::string describe(const Field& field) {
  constexpr std::size_t longest_quoted = 60;
  switch (field.kind()) {
    case Field::Kind::number:
      return fmt::format("{}", field.number());
    case Field::Kind::boolean:
      return field.boolean() ? "true" : "false";
    case Field::Kind::text:
      return field.text().size() > longest_quoted ? "text" : fmt::format("the text \"{}\"", field.text());
    case Field::Kind::array:
      return fmt::format("an array of {}", field.items().size());
    case Field::Kind::table:
      return "a table";
    case Field::Kind::date:
      break;
  }
  return "a date or time";
}

std::vector<std::string> split_key(std::string_view key) {
  std::vector<std::string> parts(1);
  bool quoted = false;
  for (const char letter : key) {
    if (letter == '"') {
      quoted = !quoted;
    } else if (!quoted && (letter == '.' || letter == '[')) {
      parts.emplace_back();
    } else if (quoted || letter != ']') {
      parts.back() += letter;
    }
  }
  return parts;
}

// These two return a table whose one entry is "value".
// Only a parsed node knows its origin, and moving it keeps that.
toml::table text_value(const std::string& text, const std::string& origin) {
  toml::table holder = toml::parse(std::string_view("value = ''"), override_mark + origin);
  holder["value"].ref<std::string>() = text;
  return holder;
}

toml::table parse_value(const std::string& text, const std::string& origin) {
  // People write .5, which TOML does not allow.
  if (text.size() > 1 && text[0] == '.' && text.find_first_not_of("0123456789", 1) == text.npos)
    return parse_value("0" + text, origin);
  try {
    return toml::parse("value = " + text, override_mark + origin);
  } catch (const toml::parse_error& error) {
    if (text.find_first_of("[{\"") == 0) throw Error({origin}, std::string(error.description()));
  }
  return text_value(text, origin);
}

std::size_t find_item(const toml::array& array, const std::string& wanted, const std::string& origin) {
  std::vector<std::string> names;
  for (const toml::node& item : array) names.push_back(toml::node_view(item)["name"].value_or(""));
  return index_of_name_or_number("item", {wanted, {origin}}, std::move(names));
}

void assign(toml::table& root, std::string_view key, toml::table holder, const std::string& origin) {
  const std::vector<std::string> parts = split_key(key);
  toml::node* node = &root;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_last = i + 1 == parts.size();
    toml::table empty = parse_value("{}", origin);
    toml::node& value = *(is_last ? holder : empty).get("value");
    if (toml::table* table = node->as_table()) {
      if (!is_last && !table->contains(parts[i]) && to_number<std::size_t>(parts[i + 1])) {
        throw Error(
            {origin},
            fmt::format("the file has no '{0}' to change; give the whole array, as in {0}=[...]", parts[i]));
      }
      if (is_last || !table->contains(parts[i])) table->insert_or_assign(parts[i], std::move(value));
      node = table->get(parts[i]);
    } else if (toml::array* array = node->as_array()) {
      const std::size_t index = find_item(*array, parts[i], origin);
      if (is_last) array->replace(array->cbegin() + std::ptrdiff_t(index), std::move(value));
      node = array->get(index);
    } else {
      throw Error({origin},
                  fmt::format("'{}' is a plain value, with no '{}' inside it", parts[i - 1], parts[i]));
    }
  }
}

}  // namespace

Field::Kind Field::kind() const {
  const toml::node& node = node_at(node_);
  if (node.is_number()) return Kind::number;
  if (node.is_array()) return Kind::array;
  if (node.is_string()) return Kind::text;
  if (node.is_table()) return Kind::table;
  return node.is_boolean() ? Kind::boolean : Kind::date;
}

bool Field::is_override() const {
  const auto& origin = node_at(node_).source().path;
  return origin && origin->starts_with(override_mark);
}

Place Field::place() const {
  const toml::source_region& source = node_at(node_).source();
  if (is_override()) return {source.path->substr(1)};
  return {source.path ? *source.path : "", int(source.begin.line), int(source.begin.column)};
}

double Field::number() const {
  if (const auto* whole = node_at(node_).as_integer()) return double(whole->get());
  if (const auto* real = node_at(node_).as_floating_point()) return real->get();
  must_be("a number");
}

bool Field::boolean() const {
  if (const auto* value = node_at(node_).as_boolean()) return value->get();
  must_be("true or false");
}

const std::string& Field::text() const {
  if (const auto* value = node_at(node_).as_string()) return value->get();
  must_be("text in quotes");
}

std::vector<Field> Field::items() const {
  const toml::array* array = node_at(node_).as_array();
  if (!array) must_be(kind() == Kind::table ? fmt::format("an array, as in [[{}]]", key_) : "an array");
  std::vector<Field> items;
  items.reserve(array->size());
  for (const toml::node& item : *array) items.emplace_back(&item, key_);
  return items;
}

std::vector<Field> Field::entries() const {
  const toml::table* table = node_at(node_).as_table();
  if (!table) must_be("a table");
  std::vector<Field> entries;
  for (const auto& [key, value] : *table) entries.emplace_back(&value, key.str());
  std::stable_sort(entries.begin(), entries.end(), [](const Field& a, const Field& b) {
    return node_at(a.node_).source().begin < node_at(b.node_).source().begin;
  });
  return entries;
}

void Field::must_be(std::string_view what) const {
  fail(fmt::format("'{}' must be {}, not {}", key_, what, describe(*this)));
}

struct Document::Tree {
  toml::table root;
};

Document::Document(std::string_view text, const std::string& file) : tree_(std::make_unique<Tree>()) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw Error({file}, "the file is saved as UTF-16; save it as UTF-8");
  }
  refuse_deep_keys(text, file);
  try {
    const DefaultArithmetic arithmetic;
    tree_->root = toml::parse(text, file);
  } catch (const toml::parse_error& error) {
    const toml::source_position& at = error.source().begin;
    throw Error({file, int(at.line), int(at.column)}, std::string(error.description()));
  }
}

Document::~Document() = default;

Field Document::root() const { return {static_cast<const toml::node*>(&tree_->root), "the file"}; }

void Document::set(const std::string& assignment, const std::string& spelling) {
  const std::string origin = spelling.empty() ? "--set " + assignment : spelling;
  refuse_deep_keys(assignment, origin);
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw Error({origin}, "expected KEY=VALUE");
  const std::string value(trimmed(assignment.substr(equals + 1)));
  assign(tree_->root, trimmed(assignment.substr(0, equals)), parse_value(value, origin), origin);
}

void Document::set_text(const std::string& key, const std::string& text) {
  const std::string origin = "--set " + key + "=" + text;
  assign(tree_->root, key, text_value(text, origin), origin);
}

}  // namespace kiln::toml_file
