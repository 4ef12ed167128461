#include <fmt/core.h>

#include <utility>

#include "rasterizer/formats/assets/texture_queue.hpp"
#include "rasterizer/formats/model_readers.hpp"
#include "rasterizer/formats/polygons/assimp_scene.hpp"
#include "rasterizer/formats/polygons/ply_body.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln {
namespace {

void take_vertices(const aiMesh& source, PolygonMesh& mesh) {
  for (unsigned i = 0; i < source.mNumVertices; ++i) {
    if (const aiVector3D* n = source.mNormals) mesh.normals.emplace_back(n[i].x, n[i].y, n[i].z);
    if (const aiVector3D* uv = source.mTextureCoords[0]) mesh.uvs.emplace_back(uv[i].x, uv[i].y);
  }
}

void take_faces(const aiMesh& source, ply::Body& body, PolygonMesh& mesh) {
  const std::span faces(source.mFaces, source.mNumFaces);
  std::size_t corner_count = 0;
  for (const aiFace& face : faces) corner_count += face.mNumIndices;
  mesh.corners.reserve(corner_count);
  const bool has_corner_uvs = body.corner_uvs.size() == corner_count;
  if (has_corner_uvs) mesh.uvs = std::move(body.corner_uvs);
  const bool has_face_colors = !body.face_colors.empty() && mesh.colors.empty();

  std::vector<Corner> polygon;
  std::uint32_t corner = 0;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    polygon.clear();
    for (const std::uint32_t vertex : std::span(faces[i].mIndices, faces[i].mNumIndices)) {
      const std::uint32_t uv = has_corner_uvs ? corner++ : mesh.uvs.empty() ? Corner::none : vertex;
      polygon.push_back({vertex, uv, mesh.normals.empty() ? Corner::none : vertex});
    }
    const Topology topology = polygon.size() == 1   ? Topology::points
                              : polygon.size() == 2 ? Topology::lines
                                                    : Topology::triangles;
    mesh.add(polygon, topology, 0, smoothing::by_angle);
    if (has_face_colors) mesh.triangle_colors.resize(mesh.corners.size() / 3, body.face_colors[i]);
  }
}

PolygonMesh read_polygons(ply::Body body, const Place& place) {
  PolygonMesh mesh;
  mesh.positions = std::move(body.positions);
  mesh.colors = std::move(body.vertex_colors);
  if (mesh.positions.empty()) return mesh;
  const AssimpScene scene = import_with_assimp(std::exchange(body.checked_file, {}), "ply", place);
  take_vertices(*scene->mMeshes[0], mesh);
  if (body.has_faces) {
    take_faces(*scene->mMeshes[0], body, mesh);
  } else {
    mesh.add_point_cloud(0);
  }
  return mesh;
}

void add_texture(ModelImport& job, const std::string& name) {
  const auto path = job.assets.find(name, job.place);
  if (!path) return job.warn(job.place, fmt::format("the texture '{}' is missing", name));
  TextureQueue textures;
  const TextureOptions options{TextureContent::color, Filter::trilinear, Wrap::repeat, Wrap::repeat};
  textures.request(0, "", {.image = textures.add_file(*path), .options = options}, {});
  textures.finish(job.model);
  job.model.materials[0].surface.color = {1, 1, 1};
}

}  // namespace

void read_ply(ModelImport& job) {
  std::string file = read_file(job.place.file);
  const ply::Header header = ply::read_header(file, job.place);
  ply::Body body = ply::check_body(std::exchange(file, {}), header, job.place);
  PolygonMesh mesh = read_polygons(std::move(body), job.place);
  job.model.materials.push_back(plain_material(!mesh.colors.empty() || !mesh.triangle_colors.empty()));
  if (!header.texture.empty() && !mesh.uvs.empty()) add_texture(job, header.texture);
  add_shape(job.model, std::move(mesh));
}

}  // namespace kiln
