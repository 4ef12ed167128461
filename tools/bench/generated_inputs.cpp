#include "tools/bench/generated_inputs.hpp"

#include <fmt/core.h>

#include <cmath>

#include "tools/bench/textures.hpp"

namespace kiln::bench {
namespace {

// Little-endian, like every machine that kiln runs on.
template <class T>
std::string_view bytes_of(const T& first, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(&first), count * sizeof(T)};
}

}  // namespace

Hills::Hills(int triangles) {
  const int side = int(std::sqrt(triangles / 2.0)) + 1;
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side, column = i % side;
    const float x = float(column) / float(side), z = float(row) / float(side);
    points_.emplace_back(x, 0.05f * std::sin(20 * x) * std::cos(14 * z), z);
    if (row == 0 || column == 0) continue;
    triangles_.push_back({i, i - side, i - side - 1});
    triangles_.push_back({i, i - side - 1, i - 1});
  }
}

std::string Hills::obj() const {
  std::string text;
  for (const vec3& p : points_) text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", p.x, p.y, p.z);
  for (const auto& t : triangles_) text += fmt::format("f {} {} {}\n", t[0] + 1, t[1] + 1, t[2] + 1);
  return text;
}

std::string Hills::ply(bool with_faces) const {
  const std::size_t faces = with_faces ? triangles_.size() : 0;
  std::string file = fmt::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
      "property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
      points_.size(), faces);
  file += bytes_of(points_[0], points_.size());
  for (std::size_t i = 0; i < faces; ++i) file.append("\3").append(bytes_of(triangles_[i]));
  return file;
}

std::string Hills::stl() const {
  std::string file(80, ' ');
  file += bytes_of(std::uint32_t(triangles_.size()));
  for (const auto& t : triangles_) {
    file.append(bytes_of(std::array{vec3(), points_[t[0]], points_[t[1]], points_[t[2]]})).append(2, '\0');
  }
  return file;
}

std::string Hills::gltf_buffer() const {
  return std::string(bytes_of(points_[0], points_.size())).append(bytes_of(triangles_[0], triangles_.size()));
}

std::string Hills::gltf(const std::string& buffer_file, int nodes) const {
  const int columns = int(std::sqrt(nodes));
  std::string list;
  for (int i = 0; i < nodes; ++i) {
    list += fmt::format(R"({}{{"mesh":0,"translation":[{},0,{}]}})", i ? "," : "", i % columns, i / columns);
  }
  return fmt::format(R"({{"asset":{{"version":"2.0"}},"nodes":[{0}],
    "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}}],
    "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{1}}},
                 {{"bufferView":0,"byteOffset":{2},"componentType":5125,"type":"SCALAR","count":{3}}}],
    "bufferViews":[{{"buffer":0,"byteLength":{4}}}],"buffers":[{{"uri":"{5}","byteLength":{4}}}]}})",
                     list, points_.size(), 12 * points_.size(), 3 * triangles_.size(),
                     12 * (points_.size() + triangles_.size()), buffer_file);
}

Image tiled_landscape(int pixels) {
  const Image tile = paint_landscape();
  const int side = int(std::sqrt(pixels));
  Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) image.at(x, y) = tile.at(x % tile.width, y % tile.height);
  }
  return image;
}

std::string moving_objects(int count) {
  const int columns = int(std::sqrt(count));
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(
        "[materials.m{0}]\nroughness = 0.4\n[[objects]]\nname = 'o{0}'\nshape = 'cube'\nmaterial = 'm{0}'\n"
        "position.keys = [[0, [{1}, 0, {2}]], [{3}, [{1}, 3, {2}]]]\n",
        i, 2 * (i % columns), 2 * (i / columns), 1 + i / double(count));
  }
  return text;
}

std::string crossing_panes(int count) {
  std::string text =
      "materials.glass = { effect = 'unlit', color = '#4080ff30', alpha = 'blend', cull = 'none' }\n";
  for (int i = 0; i < count; ++i) {
    text += fmt::format("[[objects]]\nshape = 'quad'\nmaterial = 'glass'\nrotation = [0, {}, 0]\n",
                        180.0 * i / count);
  }
  return text;
}

std::string ring_of_spots(int count) {
  std::string text =
      "objects = [{ shape = 'plane', scale = 4 }, { shape = 'torus', position = [0, 0.5, 0] }]\n";
  for (int i = 0; i < count; ++i) {
    text +=
        fmt::format("[[lights]]\ntype = 'spot'\nshadows = true\nposition = [{}, 3, {}]\ntarget = [0, 0, 0]\n",
                    std::sin(i), std::cos(i));
  }
  return text;
}

}  // namespace kiln::bench
