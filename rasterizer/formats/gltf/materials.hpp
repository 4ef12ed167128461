// Turns the glTF materials that are in use into the model's.
#pragma once

#include <array>
#include <map>
#include <tuple>

#include "rasterizer/formats/assets/texture_queue.hpp"
#include "rasterizer/formats/gltf/document.hpp"

namespace kiln::gltf {

struct UsedMaterial {
  std::uint32_t index = 0;           // Into Model::materials.
  std::array<int, 2> uv_sets{0, 1};  // Which TEXCOORD_n go into a mesh's two sets of UVs.
};

class Materials {
 public:
  explicit Materials(Document& document) : document_(document) {}

  // `material` is -1 for the default one. Points and lines get a copy: two-sided, and unlit without normals.
  UsedMaterial use(int material, Topology topology, bool has_normals);
  // Decodes the textures.
  void finish() const { textures_.finish(document_.job.model); }

 private:
  struct Slot;

  UsedMaterial convert(const tinygltf::Material& source, bool is_thin, bool unlit);
  void request(const Slot& slot, const UsedMaterial& material);
  int image_number(int image);

  Document& document_;
  TextureQueue textures_;
  std::map<std::tuple<int, bool, bool>, UsedMaterial> used_;
  std::map<int, int> image_numbers_;
};

}  // namespace kiln::gltf
