// Writes a model as binary glTF 2.0, with its textures in files beside it.
#include <array>
#include <limits>
#include <nlohmann/json.hpp>

#include "rasterizer/core/error.hpp"
#include "tools/assets/kit/model.hpp"

namespace kiln::art {
namespace {

using Json = nlohmann::json;

constexpr int signed_byte = 5120, signed_short = 5122, unsigned_short = 5123, single_float = 5126;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string padded(std::string bytes, char filler) { return bytes.append(-bytes.size() % 4, filler); }

// Four normalized integers, which keeps every element on the 4-byte boundary that glTF asks for.
template <class Integer>
std::array<Integer, 4> packed(vec3 v) {
  constexpr Integer one = std::numeric_limits<Integer>::max();
  return {Integer(std::round(v.x * one)), Integer(std::round(v.y * one)), Integer(std::round(v.z * one)),
          one};
}

class Writer {
 public:
  // Positions are stored as fractions of `reach`, in 16 bits.
  explicit Writer(float reach) : reach_(reach) { gltf_["nodes"][0]["scale"] = {reach, reach, reach}; }

  void add(const Part& part, bool lit) {
    if (part.vertices.size() >= 0xffff) throw Error("a part has too many vertices for 16-bit indices");
    std::vector<std::array<std::int16_t, 4>> positions;
    std::vector<std::array<std::int8_t, 4>> normals;
    std::vector<std::array<std::uint16_t, 4>> colors;
    std::vector<std::array<float, 2>> uvs;
    std::array<std::int16_t, 3> low{0x7fff, 0x7fff, 0x7fff}, high{-0x7fff, -0x7fff, -0x7fff};
    for (const Vertex& v : part.vertices) {
      const auto& position = positions.emplace_back(packed<std::int16_t>(v.position / reach_));
      normals.push_back(packed<std::int8_t>(v.normal));
      colors.push_back(packed<std::uint16_t>(componentwise(saturate, v.color)));
      uvs.push_back({v.uv.x, v.uv.y});
      for (int i = 0; i < 3; ++i)
        low[i] = std::min(low[i], position[i]), high[i] = std::max(high[i], position[i]);
    }

    Json primitive;
    Json& attributes = primitive["attributes"];
    attributes["POSITION"] = accessor(positions, "VEC3", signed_short);
    gltf_["accessors"].back().update({{"min", low}, {"max", high}});
    attributes["COLOR_0"] = accessor(colors, "VEC3", unsigned_short);
    if (!lit) attributes["NORMAL"] = accessor(normals, "VEC3", signed_byte);
    if (!part.texture.empty()) attributes["TEXCOORD_0"] = accessor(uvs, "VEC2", single_float);
    primitive["indices"] = accessor(std::vector<std::uint16_t>(part.indices.begin(), part.indices.end()),
                                    "SCALAR", unsigned_short);
    primitive["material"] = material(part, lit);
    gltf_["meshes"][0]["primitives"].push_back(primitive);
    if (lit) gltf_["extensionsUsed"][1] = "KHR_materials_unlit";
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
  std::size_t accessor(const std::vector<T>& values, const char* type, int component) {
    Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", values.size() * sizeof(T)}};
    Json entry{{"componentType", component}, {"count", values.size()}, {"type", type}};
    if constexpr (!std::is_integral_v<T>) {  // Indices have neither key.
      view["byteStride"] = sizeof(T);
      entry["normalized"] = component != single_float;
    }
    buffer_ += padded(bytes_of(values), '\0');
    entry["bufferView"] = append("bufferViews", view);
    return append("accessors", entry);
  }

  std::size_t material(const Part& part, bool lit) {
    Json material;
    Json& pbr = material["pbrMetallicRoughness"] = {{"metallicFactor", 0}};
    if (!part.texture.empty()) {
      pbr["baseColorTexture"]["index"] =
          append("textures", {{"source", append("images", {{"uri", part.texture}})}});
    }
    if (part.cutout()) material.update({{"alphaMode", "MASK"}, {"doubleSided", true}});
    if (lit) material["extensions"]["KHR_materials_unlit"] = Json::object();
    return append("materials", material);
  }

  Json gltf_ = Json::parse(R"({"asset": {"version": "2.0", "generator": "kiln_assets"},
                               "extensionsUsed": ["KHR_mesh_quantization"],
                               "extensionsRequired": ["KHR_mesh_quantization"],
                               "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
  std::string buffer_;
  float reach_;
};

}  // namespace

std::string encode_glb(const Model& model) {
  float reach = 0;
  for (const Part& part : model.parts) {
    for (const Vertex& v : part.vertices) reach = std::max(reach, length(v.position));
  }
  Writer writer(reach);
  for (const Part& part : model.parts) writer.add(part, model.lit);
  return writer.finish();
}

}  // namespace kiln::art
