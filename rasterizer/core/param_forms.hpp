// What each type of parameter is called and what it is made of. Code that handles parameters asks this table,
// so it need not know the types one by one.
#pragma once

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "rasterizer/core/params.hpp"

namespace kiln {

// How a functor holds each number of a value: as a float, an int or a bool.
enum class Scalar { none, real, whole, boolean };

struct ParamForm {
  const char* name;
  const char* description;   // For someone who writes a scene file.
  const char* program_type;  // What a program gives it as. Choices and records get types of their own.
  Scalar scalar = Scalar::none;
  int columns = 0;
  int rows = 1;

  constexpr int count() const { return columns * rows; }
};

// In the order of ParamType.
inline constexpr ParamForm param_forms[] = {
    {"number", "number", "float", Scalar::real, 1},
    {"integer", "integer", "int", Scalar::whole, 1},
    {"boolean", "boolean", "bool", Scalar::boolean, 1},
    {"vec2", "[x, y]", "::kiln::vec2", Scalar::real, 2},
    {"vec3", "[x, y, z]", "::kiln::vec3", Scalar::real, 3},
    {"vec4", "[x, y, z, w]", "::kiln::vec4", Scalar::real, 4},
    {"ivec2", "[i, j]", "::kiln::ivec2", Scalar::whole, 2},
    {"mat4", "4 rows of 4", "::glm::dmat4", Scalar::real, 4, 4},
    {"color", "colour", "::kiln::Color", Scalar::real, 4},
    {"texture", "image", "::kiln::PictureOrTexture"},
    {"choice", "choice", "", Scalar::whole, 1},
    {"text", "text", "::std::string"},
    {"record", "table", ""},
};
static_assert(std::size(param_forms) == std::size_t(ParamType::record) + 1);

constexpr const ParamForm& form_of(const Param& param) { return param_forms[int(param.type)]; }

// The names that a parameter of type `choice` takes, in the order of their values.
inline std::vector<std::string> choices_of(const Param& param) {
  std::vector<std::string> names;
  std::istringstream text(param.choices ? param.choices : "");
  for (std::string name; std::getline(text, name, '|');) names.push_back(name);
  return names;
}

// Null if there is none of that name.
inline const Param* find_param(const Record& record, std::string_view name) {
  for (const Param& param : record.params) {
    if (param.name == name) return &param;
  }
  return nullptr;
}

}  // namespace kiln
