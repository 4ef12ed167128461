#pragma once

#include <string>
#include <vector>

#include "rasterizer/formats/model_readers.hpp"

namespace kiln {

// The arguments of an mtllib or usemtl statement.
struct ObjName {
  std::string name;
  int line = 0;
};

// Adds a material to the model for each of `used`, in order. One that no library defines is plain.
void read_obj_materials(ModelImport& job, const std::vector<ObjName>& libraries,
                        const std::vector<ObjName>& used, bool has_vertex_colors);

}  // namespace kiln
