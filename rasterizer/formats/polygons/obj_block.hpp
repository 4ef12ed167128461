// Parses a run of an OBJ file's lines, without knowing those before it,
// so that runs can be parsed in parallel.
#pragma once

#include <array>
#include <exception>
#include <string>
#include <vector>

#include "rasterizer/formats/polygons/statements.hpp"
#include "rasterizer/scene/model.hpp"

namespace kiln {

struct ObjBlock {
  // Of a position, a UV and a normal.
  using Indices = std::array<int, 3>;

  // A face, a chain of lines or a set of points.
  struct Element {
    Topology topology;
    int corner_count;
    int line;
    Indices defined_before;  // In this block. Negative indices count back from there.
  };

  // A statement that changes what later elements look like.
  struct Setting {
    std::size_t next_element;
    std::string keyword, arguments;
    int line;
  };

  std::string text;
  Place start;

  std::vector<glm::dvec3> positions;
  std::vector<vec4> colors;  // Linear. Ends at the last position that has one.
  std::vector<vec2> uvs;
  std::vector<vec3> normals;
  std::vector<Indices> corners;  // As written: from 1, negative, or 0 where left out.
  std::vector<Element> elements;
  std::vector<Setting> settings;
  std::exception_ptr failure;  // Kept, so that the first error in the file is the one reported.
};

// Fills in the block from its text.
void parse_obj_block(ObjBlock& block);

}  // namespace kiln
