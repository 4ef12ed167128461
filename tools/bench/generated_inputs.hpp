// Models, scenes and images of any size, as the bytes of their files.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "rasterizer/core/vector.hpp"
#include "rasterizer/image/image.hpp"

namespace kiln::bench {

// A square of rolling ground with about this many triangles, and half as many points.
class Hills {
 public:
  explicit Hills(int triangles);

  std::string obj() const;
  std::string ply(bool with_faces) const;
  std::string stl() const;
  // Shown once by each of the nodes, side by side.
  std::string gltf(const std::string& buffer_file, int nodes) const;
  std::string gltf_buffer() const;

 private:
  std::vector<vec3> points_;
  std::vector<std::array<int, 3>> triangles_;
};

Image tiled_landscape(int pixels);

// Scene files.
std::string moving_objects(int count);
std::string crossing_panes(int count);
std::string ring_of_spots(int count);

}  // namespace kiln::bench
