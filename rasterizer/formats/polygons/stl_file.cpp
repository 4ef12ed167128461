// Assimp needs 120 bytes a triangle and accepts a file that is cut short,
// so it gets checked batches of facets.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"
#include "rasterizer/formats/assets/recentre.hpp"
#include "rasterizer/formats/model_readers.hpp"
#include "rasterizer/formats/polygons/assimp_scene.hpp"
#include "rasterizer/formats/polygons/backed_faces.hpp"
#include "rasterizer/formats/polygons/block_reader.hpp"
#include "rasterizer/formats/polygons/polygon_mesh.hpp"

namespace kiln {
namespace {

constexpr std::size_t header_bytes = 84, count_offset = 80, facet_bytes = 50, color_offset = 48;

template <class T>
T read_at(std::string_view bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

// The stored normals are ignored: the corners say the same, and are more often right.
void append_facets(std::string_view batch, const Place& place, MeshData& data) {
  const AssimpScene scene = import_with_assimp(batch, "stl", place);
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (const aiVector3D& p : std::span(mesh->mVertices, mesh->mNumVertices)) {
      if (!std::isfinite(p.x) || !std::isfinite(p.y) || !std::isfinite(p.z)) {
        throw Error(
            place, fmt::format("a corner of facet {} is not a finite number", data.positions.size() / 3 + 1));
      }
      data.positions.emplace_back(p.x, p.y, p.z);
    }
  }
}

// Colours have five bits a channel, in one of two conventions, which Assimp mixes up. Materialise Magics puts
// a default in the header, has red in the low bits, and clears the top bit for a facet with a colour of its
// own. VisCAM and SolidView have blue in the low bits, and set the top bit.
class FacetColors {
 public:
  explicit FacetColors(std::string_view header) {
    const std::size_t mark = header.substr(0, count_offset - 4).find("COLOR=");
    is_magics_ = mark != std::string_view::npos;
    if (!is_magics_) return;
    const auto bytes = read_at<Rgba8>(header, mark + 6);
    default_ = linear_vertex_color(vec4(bytes.r, bytes.g, bytes.b, 255) / 255.0f);
  }

  void append(std::string_view facets, MeshData& data) const {
    std::size_t vertex = data.positions.size() - facets.size() / facet_bytes * 3;
    for (std::size_t at = color_offset; at < facets.size(); at += facet_bytes, vertex += 3) {
      const auto bits = read_at<std::uint16_t>(facets, at);
      // Most programs write zero to mean nothing at all.
      if (bits == 0 || (bits >> 15 != 0) == is_magics_) continue;
      const vec3 low_first = vec3(float(bits & 31), float(bits >> 5 & 31), float(bits >> 10 & 31)) / 31.0f;
      data.colors.resize(vertex, default_);
      data.colors.resize(vertex + 3, linear_vertex_color({is_magics_ ? low_first : low_first.zyx(), 1}));
    }
  }

  void finish(MeshData& data, ModelMaterial& material) const {
    if (!data.colors.empty()) data.colors.resize(data.positions.size(), default_);
    material.surface.color = data.colors.empty() ? default_ : vec4(1);
  }

 private:
  bool is_magics_;
  vec4 default_ = plain_material(false).surface.color;
};

void read_binary(BlockReader& reader, std::string_view header, std::size_t file_bytes, const Place& place,
                 MeshData& data, ModelMaterial& material) {
  if (header.size() < header_bytes)
    throw Error(place, fmt::format("the file is cut short: it ends at byte {}", file_bytes));
  const std::size_t count = read_at<std::uint32_t>(header, count_offset);
  if (file_bytes < header_bytes + count * facet_bytes) {
    throw Error(place, fmt::format("the file is cut short: it ends at byte {}, but {} facets need {}",
                                   file_bytes, count, header_bytes + count * facet_bytes));
  }
  if (file_bytes >= header_bytes + (count + 1) * facet_bytes &&
      (file_bytes - header_bytes) % facet_bytes == 0) {
    throw Error(place, fmt::format("the header counts {} facets, but the file has room for {}", count,
                                   (file_bytes - header_bytes) / facet_bytes));
  }
  if (3 * count > limits::mesh_vertices) {
    throw Error(place,
                fmt::format("the file has {} facets; the limit is {}", count, limits::mesh_vertices / 3));
  }
  const FacetColors colors(header);
  data.positions.reserve(3 * count + 1);
  for (std::size_t done = 0; done < count;) {
    const auto facets = static_cast<std::uint32_t>(std::min<std::size_t>(count - done, 16384));
    std::string batch(header_bytes, '\0');
    std::memcpy(&batch[count_offset], &facets, sizeof facets);
    reader.append_to(batch, facets * facet_bytes);
    append_facets(batch, place, data);
    colors.append(std::string_view(batch).substr(header_bytes), data);
    done += facets;
  }
  colors.finish(data, material);
}

// Follows ASCII STL's grammar line by line, and keeps the facets in the spelling that Assimp expects.
class AsciiChecker {
 public:
  explicit AsciiChecker(const Place& place) : place_(place) {}

  void check_line(std::string_view words) {
    ++place_.line;
    for (std::string word = lower_case(take_word(words)); !word.empty();
         word = lower_case(take_word(words))) {
      if (word == "solid" || word == "endsolid") {  // The rest of the line is a name.
        if (corners_ != 0) throw Error(place_, "a facet has no endfacet");
        is_closed_ = word == "endsolid";
        return;
      }
      if (word == "vertex") add_corner(words);
      if (word == "endfacet") end_facet();
    }
  }

  // Hands over the whole facets so far.
  void flush(MeshData& data) {
    if (!facets_.empty())
      append_facets("solid\n" + std::exchange(facets_, {}) + "endsolid\n", {place_.file}, data);
  }

  void finish() const {
    if (!is_closed_) throw Error(place_, "the file is cut short: it does not end with endsolid");
  }

 private:
  void add_corner(std::string_view& words) {
    if (corners_++ == 0) facet_ = "facet normal 0 0 0\n";
    facet_ += "vertex";
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = take_word(words);
      const auto number = to_number<double>(word);
      if (!number || !(std::abs(*number) < 1e38)) {
        throw Error(place_, fmt::format("a vertex needs three finite numbers, but has '{:.40}'", word));
      }
      facet_.append(" ").append(word);
    }
    facet_ += '\n';
    is_closed_ = false;
  }

  void end_facet() {
    if (corners_ != 3) throw Error(place_, fmt::format("a facet has {} vertices, but needs 3", corners_));
    facets_ += facet_ + "endfacet\n";
    corners_ = 0;
  }

  Place place_;
  std::string facet_, facets_;
  int corners_ = 0;
  bool is_closed_ = false;
};

void read_ascii(BlockReader& reader, std::string text, const Place& place, MeshData& data) {
  AsciiChecker checker(place);
  for (bool has_more = true; has_more;) {
    has_more = reader.append_to(text, std::max<std::size_t>(1 << 20, text.size()));
    if (text.size() > limits::line_bytes) throw Error(place, "a line is longer than the limit of 64 MB");
    const char line_end = line_end_of(text);
    if (!has_more && !text.empty()) text += line_end;
    std::size_t start = 0;
    for (std::size_t end = text.find(line_end); end != std::string::npos; end = text.find(line_end, start)) {
      checker.check_line(std::string_view(text).substr(start, end - start));
      start = end + 1;
    }
    text.erase(0, start);
    checker.flush(data);
  }
  checker.finish();
}

// Binary files may start with "solid" too, but their facet count always has a byte that text does not.
bool is_ascii(std::string_view header) {
  const auto is_control = [](unsigned char c) { return c < '\t'; };
  return lower_case(trimmed(without_byte_order_mark(header))).starts_with("solid") &&
         std::none_of(header.begin(), header.end(), is_control);
}

// Moves the marked facets to a mesh of their own.
MeshData take_facets(MeshData& data, const std::vector<bool>& marked) {
  MeshData taken, left;
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    MeshData& part = marked[i / 3] ? taken : left;
    part.positions.push_back(data.positions[i]);
    part.colors.push_back(data.colors[i]);
  }
  data = std::move(left);
  return taken;
}

}  // namespace

void read_stl(ModelImport& job) {
  BlockReader reader(job.place);
  std::string header;
  reader.append_to(header, header_bytes);
  MeshData data;
  ModelMaterial& material = job.model.materials.emplace_back(plain_material(false));
  if (is_ascii(header)) {
    read_ascii(reader, std::string(without_byte_order_mark(header)), job.place, data);
  } else {
    read_binary(reader, header, std::filesystem::file_size(job.place.file), job.place, data, material);
  }
  if (data.positions.empty()) return;

  const glm::dvec3 origin = recentre(data.positions);
  std::vector<ModelPart> parts;
  const auto add_part = [&](MeshData facets, std::uint32_t number) {
    facets.indices.resize(facets.positions.size());
    std::iota(facets.indices.begin(), facets.indices.end(), 0);
    parts.push_back(
        {.mesh = std::make_shared<const Mesh>(std::move(facets)), .material = number, .origin = origin});
  };
  // Without colours, facets that lie back to back look the same.
  if (!data.colors.empty()) {
    const std::vector<bool> backed = find_backed_faces(data.positions, data.positions.size() / 3,
                                                       [](std::size_t i) { return std::uint32_t(i); });
    if (!backed.empty()) add_part(take_facets(data, backed), add_one_sided(job.model, 0));
  }
  if (!data.positions.empty()) add_part(std::move(data), 0);
  add_shape(job.model, std::move(parts));
}

}  // namespace kiln
