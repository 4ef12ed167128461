#include "rasterizer/core/mesh.hpp"

#include <fmt/core.h>

#include <mutex>
#include <span>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/mesh_fins.hpp"
#include "rasterizer/core/mesh_seams.hpp"
#include "rasterizer/core/mesh_smooth.hpp"

namespace kiln {
namespace {

template <class T>
const T* padded_attribute(std::vector<T>& values, std::size_t vertex_count, const char* name) {
  if (values.empty()) return nullptr;
  if (values.size() != vertex_count) {
    throw Error(fmt::format("the mesh has {} positions but {} {}", vertex_count, values.size(), name));
  }
  values.reserve(vertex_count + 1);
  values.emplace_back();
  return values.data();
}

void grow(Box& box, const vec3& point) {
  box.low = componentwise([](float a, float b) { return std::min(a, b); }, box.low, point);
  box.high = componentwise([](float a, float b) { return std::max(a, b); }, box.high, point);
}

void check(const MeshData& data) {
  const std::size_t vertices = data.positions.size();
  if (vertices > limits::mesh_vertices || data.indices.size() / 3 > limits::frame_triangles) {
    throw Error(fmt::format("the mesh is too large; the limits are {} vertices and {} triangles",
                            limits::mesh_vertices, limits::frame_triangles));
  }
  if (data.indices.size() % 3 != 0) {
    throw Error(fmt::format("the mesh has {} indices, which is not three per triangle", data.indices.size()));
  }
  for (std::size_t i = 0; i < vertices; ++i) {
    const vec3& p = data.positions[i];
    if (!std::isfinite(p.x) || !std::isfinite(p.y) || !std::isfinite(p.z)) {
      throw Error(fmt::format("the position of vertex {} is not a finite number", i));
    }
  }
  for (std::size_t i = 0; i < data.indices.size(); ++i) {
    if (data.indices[i] >= vertices) {
      throw Error(fmt::format("triangle {} uses vertex {}, but the mesh has {} vertices", i / 3,
                              data.indices[i], vertices));
    }
  }
}

std::vector<Box> cluster_boxes(const MeshData& data) {
  constexpr std::size_t run = std::size_t{3} * MeshArrays::cluster_size;
  std::vector<Box> boxes;
  for (std::size_t first = 0; first < data.indices.size(); first += run) {
    const std::span indices(&data.indices[first], std::min(run, data.indices.size() - first));
    Box box{data.positions[indices[0]], data.positions[indices[0]]};
    for (const std::uint32_t index : indices) grow(box, data.positions[index]);
    boxes.push_back(box);
  }
  return boxes;
}

}  // namespace

// What few meshes need, and so is made on first use.
struct Mesh::Derived {
  std::once_flag smoothing, adding_fins, finding_seams;
  std::vector<vec3> normals;
  MeshArrays smoothed, with_fins;
  std::unique_ptr<Mesh> finned;
  std::vector<std::uint8_t> seams;
};

Mesh::Mesh(MeshData data) : padded_(std::move(data)), derived_(std::make_unique<Derived>()) {
  check(padded_);
  clusters_ = cluster_boxes(padded_);
  if (!clusters_.empty()) arrays_.bounds = clusters_.front();
  for (const Box& box : clusters_) {
    grow(arrays_.bounds, box.low);
    grow(arrays_.bounds, box.high);
  }

  const std::size_t vertices = padded_.positions.size();
  arrays_.vertex_count = static_cast<std::uint32_t>(vertices);
  arrays_.triangle_count = static_cast<std::uint32_t>(padded_.indices.size() / 3);
  arrays_.translucent = std::any_of(padded_.colors.begin(), padded_.colors.end(),
                                    [](const vec4& color) { return color.w != 1; });
  arrays_.positions = padded_attribute(padded_.positions, vertices, "positions");
  arrays_.normals = padded_attribute(padded_.normals, vertices, "normals");
  arrays_.uvs = padded_attribute(padded_.uvs, vertices, "uvs");
  arrays_.uvs2 = padded_attribute(padded_.uvs2, vertices, "second uvs");
  arrays_.colors = padded_attribute(padded_.colors, vertices, "colors");
  arrays_.tangents = padded_attribute(padded_.tangents, vertices, "tangents");
  arrays_.indices = padded_.indices.data();
  arrays_.clusters = clusters_.data();
}

Mesh::~Mesh() = default;

const MeshArrays& Mesh::smoothed() const {
  std::call_once(derived_->smoothing, [this] {
    derived_->normals = welded_normals(arrays_);
    derived_->smoothed = arrays_;
    derived_->smoothed.normals = derived_->normals.data();
  });
  return derived_->smoothed;
}

const MeshArrays& Mesh::with_fins() const {
  std::call_once(derived_->adding_fins, [this] {
    derived_->with_fins = smoothed();
    derived_->with_fins.colors = nullptr;
    if (std::optional<MeshData> data = add_fins(smoothed())) {
      derived_->finned = std::make_unique<Mesh>(std::move(*data));
      derived_->with_fins = derived_->finned->arrays();
    }
    derived_->with_fins.translucent = false;
  });
  return derived_->with_fins;
}

const std::uint8_t* Mesh::seams() const {
  if (!arrays_.uvs) return nullptr;
  std::call_once(derived_->finding_seams, [this] { derived_->seams = find_seams(arrays_); });
  return derived_->seams.data();
}

}  // namespace kiln
