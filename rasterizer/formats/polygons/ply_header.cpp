#include "rasterizer/formats/polygons/ply_header.hpp"

#include <fmt/core.h>

#include "rasterizer/core/text.hpp"

namespace kiln::ply {
namespace {

// In the order of Type.
constexpr std::string_view type_names[] = {"char", "uchar", "short", "ushort",
                                           "int",  "uint",  "float", "double"};
constexpr std::string_view sized_type_names[] = {"int8",  "uint8",  "int16",   "uint16",
                                                 "int32", "uint32", "float32", "float64"};

Type type_named(std::string_view name, const Place& place) {
  for (int i = 0; i < 8; ++i) {
    if (name == type_names[i] || name == sized_type_names[i]) return Type(i);
  }
  throw Error(place, fmt::format("'{:.40}' is not one of PLY's types", name));
}

Encoding encoding_named(std::string_view name, const Place& place) {
  if (name == "ascii") return Encoding::ascii;
  if (name == "binary_little_endian") return Encoding::little_endian;
  if (name == "binary_big_endian") return Encoding::big_endian;
  throw Error(place, fmt::format("'{:.40}' is not one of PLY's formats", name));
}

Element read_element(std::string_view words, const Place& place) {
  const std::string name(take_word(words));
  const auto count = to_number<std::size_t>(take_word(words));
  if (!count) throw Error(place, "an element needs a name and a count");
  return {name, *count, {}};
}

Property read_property(std::string_view words, const Place& place) {
  Property property;
  std::string_view type = take_word(words);
  if (type == "list") {
    property.length_type = type_named(take_word(words), place);
    type = take_word(words);
  }
  property.type = type_named(type, place);
  property.name = take_word(words);
  if (property.name.empty()) throw Error(place, "a property needs a name");
  return property;
}

}  // namespace

Header read_header(std::string_view file, Place place) {
  std::string_view text = without_byte_order_mark(file);
  if (!lower_case(trimmed(text.substr(0, 64))).starts_with("ply"))
    throw Error(place, "a PLY file starts with 'ply'");
  const char line_end = line_end_of(text.substr(0, 32));
  Header header;
  for (std::size_t end = text.find(line_end); end != std::string_view::npos; end = text.find(line_end)) {
    std::string_view original = text.substr(0, end);
    text.remove_prefix(end + 1);
    ++place.line;
    const std::string keyword = lower_case(take_word(original)), lower = lower_case(original);
    std::string_view words = lower;
    if (keyword == "format") {
      header.encoding = encoding_named(take_word(words), place);
    } else if (keyword == "element") {
      header.elements.push_back(read_element(words, place));
    } else if (keyword == "property") {
      if (header.elements.empty()) throw Error(place, "a property comes before any element");
      header.elements.back().properties.push_back(read_property(words, place));
    } else if (keyword == "comment" && lower_case(take_word(original)) == "texturefile") {
      if (header.texture.empty()) header.texture = trimmed(original);
    } else if (keyword == "end_header") {
      header.bytes = file.size() - text.size();
      return header;
    } else if (keyword.find("property") != std::string::npos ||
               keyword.find("element") != std::string::npos) {
      // Stray remarks are passed over, but losing one of these would shift all the numbers.
      throw Error(place, "the keyword has other characters stuck to it, such as a no-break space");
    }
  }
  throw Error(place, "the file is cut short: its header has no end_header");
}

std::string declaration(const Element& element) {
  std::string text = fmt::format("element {} {}\n", element.name, element.count);
  for (const Property& property : element.properties) {
    const std::string list =
        property.length_type ? fmt::format("list {} ", type_names[int(*property.length_type)]) : "";
    text += fmt::format("property {}{} {}\n", list, type_names[int(property.type)], property.name);
  }
  return text;
}

}  // namespace kiln::ply
