#pragma once

#include <map>

#include "rasterizer/core/mesh.hpp"
#include "rasterizer/core/texture.hpp"
#include "tools/bench/gl/context.hpp"

namespace kiln::bench {

// What the vertex shader is told about one object.
struct Instance {
  vec4 to_world[3];  // Rows.
  vec3 normal_to_world[3];
  vec2 cell_and_flip;  // Of a sprite sheet.
};

// Meshes and textures in GL's own memory. Each is uploaded when it is first asked for, and stays.
class Assets {
 public:
  Assets();

  // A vertex array that also reads instances().
  GLuint vertex_array(const MeshArrays& mesh);
  // With kiln's own mip levels. A sprite sheet becomes an array texture, with a layer for each cell.
  GLuint texture(const Texture& texture, bool is_data);
  GLuint instances() const { return instances_; }

 private:
  GLuint instances_ = 0;
  std::map<const MeshArrays*, GLuint> vertex_arrays_;
  std::map<const TextureLayout*, GLuint> textures_;
};

inline bool is_sheet(const Texture& texture) { return texture.columns() * texture.rows() > 1; }

}  // namespace kiln::bench
