// The sizes past which kiln refuses a job. docs/limits.md lists them for users.
#pragma once

#include <cstddef>

namespace kiln::limits {

inline constexpr int image_side = 16384;
inline constexpr int texture_side = 16384;
inline constexpr std::size_t mesh_vertices = 200'000'000;
inline constexpr std::size_t frame_meshes = 20'000'000;
inline constexpr std::size_t frame_triangles = 250'000'000;

// Of files that are read whole.
inline constexpr std::size_t file_bytes = std::size_t{4} << 30;
inline constexpr std::size_t image_file_bytes = std::size_t{2} << 30;
inline constexpr std::size_t scene_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t shader_file_bytes = std::size_t{16} << 20;

}  // namespace kiln::limits
