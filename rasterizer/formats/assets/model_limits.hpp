// The sizes past which a model file is refused. docs/models.md lists them for users.
#pragma once

#include <cstddef>

namespace kiln::limits {

inline constexpr std::size_t model_texels = std::size_t{1} << 30;
inline constexpr std::size_t model_placed_meshes = 10'000'000;
inline constexpr std::size_t polygon_corners = 65'536;
inline constexpr std::size_t line_bytes = std::size_t{64} << 20;
inline constexpr int gltf_nesting = 64;

// Accessors may share bytes, so a small glTF file could ask for any amount of memory.
constexpr std::size_t gltf_decoded_bytes(std::size_t buffer_bytes) {
  return (std::size_t{1} << 30) + 16 * buffer_bytes;
}

}  // namespace kiln::limits
