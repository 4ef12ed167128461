// Writes a model as binary glTF 2.0, with its textures in files beside it.
#include <array>
#include <nlohmann/json.hpp>

#include "rasterizer/core/error.hpp"
#include "tools/assets/kit/model.hpp"

namespace kiln::art {
namespace {

using Json = nlohmann::json;

constexpr int unsigned_short = 5123, single_float = 5126;
constexpr int vertex_buffer = 34962, index_buffer = 34963;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string padded(std::string bytes, char filler) { return bytes.append(-bytes.size() % 4, filler); }

class Writer {
 public:
  void add(const Part& part, bool lit) {
    if (part.vertices.size() >= 0xffff) throw Error("a part has too many vertices for 16-bit indices");
    std::vector<std::array<float, 3>> positions, normals;
    std::vector<std::array<float, 2>> uvs;
    std::vector<std::array<std::uint16_t, 4>> colors;
    std::array<float, 3> low{1e9f, 1e9f, 1e9f}, high{-1e9f, -1e9f, -1e9f};
    const auto word = [](float channel) { return std::uint16_t(saturate(channel) * 0xffff + 0.5f); };
    for (const Vertex& v : part.vertices) {
      positions.push_back({v.position.x, v.position.y, v.position.z});
      normals.push_back({v.normal.x, v.normal.y, v.normal.z});
      uvs.push_back({v.uv.x, v.uv.y});
      colors.push_back({word(v.color.x), word(v.color.y), word(v.color.z), 0xffff});
      for (int i = 0; i < 3; ++i)
        low[i] = std::min(low[i], v.position[i]), high[i] = std::max(high[i], v.position[i]);
    }

    Json primitive;
    Json& attributes = primitive["attributes"];
    attributes["POSITION"] = accessor(positions, "VEC3", single_float);
    gltf_["accessors"].back().update({{"min", low}, {"max", high}});
    attributes["COLOR_0"] = accessor(colors, "VEC4", unsigned_short);
    gltf_["accessors"].back()["normalized"] = true;
    if (!lit) attributes["NORMAL"] = accessor(normals, "VEC3", single_float);
    if (!part.texture.empty()) attributes["TEXCOORD_0"] = accessor(uvs, "VEC2", single_float);
    const std::vector<std::uint16_t> indices(part.indices.begin(), part.indices.end());
    primitive["indices"] = accessor(indices, "SCALAR", unsigned_short, index_buffer);
    primitive["material"] = material(part, lit);
    gltf_["meshes"][0]["primitives"].push_back(primitive);
  }

  std::string finish() {
    gltf_["buffers"][0]["byteLength"] = buffer_.size();
    const auto word = [](std::size_t value) { return bytes_of(std::vector{std::uint32_t(value)}); };
    const std::string json = padded(gltf_.dump(), ' ');
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(buffer_.size()) + "BIN" + '\0' + buffer_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

 private:
  // Adds an entry to one of the file's lists, and returns its index.
  std::size_t append(const char* list, const Json& entry) {
    gltf_[list].push_back(entry);
    return gltf_[list].size() - 1;
  }

  template <class T>
  std::size_t accessor(const std::vector<T>& values, const char* type, int component,
                       int target = vertex_buffer) {
    const std::string bytes = bytes_of(values);
    const std::size_t view = append(
        "bufferViews",
        {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}, {"target", target}});
    buffer_ += padded(bytes, '\0');
    return append(
        "accessors",
        {{"bufferView", view}, {"componentType", component}, {"count", values.size()}, {"type", type}});
  }

  std::size_t material(const Part& part, bool lit) {
    Json material;
    Json& pbr = material["pbrMetallicRoughness"] = {{"metallicFactor", 0}};
    if (!part.texture.empty()) {
      pbr["baseColorTexture"]["index"] =
          append("textures", {{"source", append("images", {{"uri", part.texture}})}});
    }
    if (part.cutout()) material.update({{"alphaMode", "MASK"}, {"doubleSided", true}});
    if (lit) {
      material["extensions"]["KHR_materials_unlit"] = Json::object();
      gltf_["extensionsUsed"] = {"KHR_materials_unlit"};
    }
    return append("materials", material);
  }

  Json gltf_ = Json::parse(R"({"asset": {"version": "2.0", "generator": "kiln_assets"},
                               "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
  std::string buffer_;
};

}  // namespace

std::string encode_glb(const Model& model) {
  Writer writer;
  for (const Part& part : model.parts) writer.add(part, model.lit);
  return writer.finish();
}

}  // namespace kiln::art
