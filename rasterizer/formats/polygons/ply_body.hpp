// Assimp makes up the values that a damaged PLY file lacks, or crashes. So the body is checked first.
#pragma once

#include "rasterizer/formats/polygons/ply_header.hpp"
#include "rasterizer/formats/polygons/polygon_mesh.hpp"

namespace kiln::ply {

struct Body {
  // The vertices and faces, known to be whole and in range, as a little-endian PLY file.
  std::string checked_file;
  bool has_faces = false;

  // What Assimp would lose.
  std::vector<glm::dvec3> positions;             // It rounds them to floats.
  std::vector<vec4> vertex_colors, face_colors;  // Linear. It misreads most types, and drops those of faces.
  std::vector<vec2> corner_uvs;                  // It gives all the corners at a vertex the same.
};

// Throws Error.
Body check_body(std::string_view file, const Header& header, const Place& place);

}  // namespace kiln::ply
