// The header of a PLY file: a list of elements, each with a count and a list of properties.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/core/error.hpp"

namespace kiln::ply {

enum class Type { int8, uint8, int16, uint16, int32, uint32, float32, float64 };
enum class Encoding { ascii, little_endian, big_endian };

struct Property {
  std::string name;
  Type type = Type::float32;
  std::optional<Type> length_type;  // For a list.
};

struct Element {
  std::string name;
  std::size_t count = 0;
  std::vector<Property> properties;
};

struct Header {
  Encoding encoding = Encoding::ascii;
  std::vector<Element> elements;
  std::string texture;  // From MeshLab's "comment TextureFile".
  std::size_t bytes = 0;
};

// Throws Error.
Header read_header(std::string_view file, Place place);

// The element's lines in a header.
std::string declaration(const Element& element);

}  // namespace kiln::ply
