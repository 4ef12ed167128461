// The sizes past which kiln refuses a job. docs/limits.md lists them for users.
#pragma once

#include <cstddef>

namespace kiln::limits {

inline constexpr int image_side = 16384;
inline constexpr int texture_side = 16384;
inline constexpr std::size_t mesh_vertices = 200'000'000;
inline constexpr std::size_t frame_meshes = 20'000'000;
inline constexpr std::size_t frame_triangles = 250'000'000;

}  // namespace kiln::limits
