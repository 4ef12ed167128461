// The description of an effect's parameters. One table drives scene parsing, validation, help and sliders.
#pragma once

#include <cstddef>
#include <limits>
#include <span>

namespace kiln {

// A parameter with any number of values. Whoever fills it in keeps the values alive.
template <class T>
struct List {
  const T* values = nullptr;
  std::size_t count = 0;

  constexpr List() = default;
  template <std::size_t N>
  constexpr List(const T (&array)[N]) : values(array), count(N) {}

  int size() const { return static_cast<int>(count); }
  bool empty() const { return count == 0; }
  const T* begin() const { return values; }
  const T* end() const { return values + count; }
  const T& operator[](int i) const { return values[i]; }
};

// A parameter that may be left out. The flag lies straight after the value.
template <class T>
struct Optional {
  T value{};
  bool given = false;

  explicit operator bool() const { return given; }
  T value_or(const T& otherwise) const { return given ? value : otherwise; }
};

// Each has a row in param_forms.hpp.
enum class ParamType {
  number,   // float
  integer,  // int
  boolean,  // bool
  vec2,
  vec3,
  vec4,
  ivec2,
  mat4,
  color,    // Color
  texture,  // Texture
  choice,   // An enum the size of an int, whose values follow `choices`.
  text,     // const char*
  record,   // A struct with a table of its own, written { key = value } or as an array in the table's order.
};

enum class ParamShape { single, optional, list };

struct Record;

struct Param {
  const char* name = "";
  const char* help = "";
  ParamType type = ParamType::number;
  ParamShape shape = ParamShape::single;
  std::size_t offset = 0;      // Of the member, in its struct.
  std::size_t value_size = 0;  // Of one value, without its Optional or List.
  float min = -std::numeric_limits<float>::infinity();
  float max = std::numeric_limits<float>::infinity();
  const char* choices = nullptr;   // Names separated by '|'.
  const Record* record = nullptr;  // For ParamType::record.
  bool is_data = false;            // A texture that holds numbers, such as normals, and not sRGB colours.
};

// A struct that can be copied byte by byte, and the members of it that users may set.
struct Record {
  std::size_t size = 0;
  const void* defaults = nullptr;  // One such struct, as its member initialisers leave it.
  std::span<const Param> params;
  const char* name = "";  // Of the struct, as its source spells it.
};

}  // namespace kiln
