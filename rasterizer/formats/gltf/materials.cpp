#include "rasterizer/formats/gltf/materials.hpp"

#include <algorithm>

#include "rasterizer/core/math.hpp"

namespace kiln::gltf {
namespace {

constexpr const char* transform_extension = "KHR_texture_transform";

double number_or(const tinygltf::Value& value, double otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

glm::dvec2 pair_or(const tinygltf::Value& value, double otherwise) {
  if (value.ArrayLen() != 2) return glm::dvec2(otherwise);
  return {number_or(value.Get(0), otherwise), number_or(value.Get(1), otherwise)};
}

// The transform is meant for UVs that start at the top left, so v is flipped before it and again after.
UvMapping mapping_of(const tinygltf::ExtensionMap& extensions) {
  const glm::dvec2 offset = pair_or(extension_value(extensions, transform_extension, "offset"), 0);
  const glm::dvec2 scale = pair_or(extension_value(extensions, transform_extension, "scale"), 1);
  const double angle = number_or(extension_value(extensions, transform_extension, "rotation"), 0);
  const double sin = math::sin(angle), cos = math::cos(angle);
  return {.u_axis = {float(cos * scale.x), float(sin * scale.x)},
          .v_axis = {float(-sin * scale.y), float(cos * scale.y)},
          .offset = {float(offset.x + sin * scale.y), float(1 - offset.y - cos * scale.y)}};
}

Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Filter filter_of(const tinygltf::Sampler& sampler) {
  if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) return Filter::nearest;
  const bool has_no_mips = sampler.minFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ||
                           sampler.minFilter == TINYGLTF_TEXTURE_FILTER_LINEAR;
  return has_no_mips ? Filter::linear : Filter::trilinear;
}

Alpha alpha_of(const Document& document, const tinygltf::Material& material) {
  if (material.alphaMode == "OPAQUE") return Alpha::opaque;
  if (material.alphaMode == "MASK") return Alpha::cutout;
  if (material.alphaMode == "BLEND") return Alpha::blend;
  document.fail("a material's alphaMode is '{}', but must be OPAQUE, MASK or BLEND", material.alphaMode);
}

Color color_of(std::vector<double> factor) {
  factor.resize(std::max<std::size_t>(factor.size(), 3), 0);
  return {float(factor[0]), float(factor[1]), float(factor[2]), factor.size() > 3 ? float(factor[3]) : 1};
}

}  // namespace

// One of a material's references to a texture.
struct Materials::Slot {
  template <class Info>
  Slot(const char* value_name, const Info& info, TextureContent texture_content)
      : name(value_name),
        texture(info.index),
        content(texture_content),
        mapping(mapping_of(info.extensions)) {
    uv_set = int(number_or(extension_value(info.extensions, transform_extension, "texCoord"), info.texCoord));
  }

  const char* name;
  int texture;
  TextureContent content;
  UvMapping mapping;
  int uv_set;
};

UsedMaterial Materials::use(int material, Topology topology, bool has_normals) {
  const bool is_thin = topology != Topology::triangles, unlit = is_thin && !has_normals;
  const std::tuple key(material, is_thin, unlit);
  if (const auto found = used_.find(key); found != used_.end()) return found->second;
  const tinygltf::Material source =
      material < 0 ? tinygltf::Material() : document_.at(document_.file.materials, material, "materials");
  return used_[key] = convert(source, is_thin, unlit);
}

UsedMaterial Materials::convert(const tinygltf::Material& source, bool is_thin, bool unlit) {
  const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
  Model& model = document_.job.model;
  UsedMaterial used{static_cast<std::uint32_t>(model.materials.size())};

  ModelMaterial& material = model.materials.emplace_back();
  material.name = source.name;
  material.unlit = unlit || source.extensions.contains("KHR_materials_unlit");
  material.surface.color = color_of(pbr.baseColorFactor);
  material.surface.alpha = alpha_of(document_, source);
  material.surface.cutoff = float(source.alphaCutoff);
  material.surface.cull = source.doubleSided || is_thin ? Cull::none : Cull::back;
  const auto& strength =
      extension_value(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength");
  material.values = {{"metallic", float(pbr.metallicFactor)},
                     {"roughness", float(pbr.roughnessFactor)},
                     {"normal_scale", float(source.normalTexture.scale)},
                     {"occlusion_strength", float(source.occlusionTexture.strength)},
                     {"emissive", color_of(source.emissiveFactor)},
                     {"emissive_strength", float(number_or(strength, 1))}};

  const bool is_opaque = material.surface.alpha == Alpha::opaque;
  std::vector<Slot> slots{
      {"", pbr.baseColorTexture, is_opaque ? TextureContent::color : TextureContent::shaped_color},
      {"normal_map", source.normalTexture, TextureContent::data},
      {"metallic_roughness_map", pbr.metallicRoughnessTexture, TextureContent::data},
      {"emissive_map", source.emissiveTexture, TextureContent::color},
      {"occlusion_map", source.occlusionTexture, TextureContent::data}};
  std::erase_if(slots, [](const Slot& slot) { return slot.texture < 0; });

  // Tangents that a mesh lacks are derived from its first UVs, so the normal map's set goes first.
  std::vector<int> sets;
  for (const Slot& slot : slots) {
    if (slot.name == std::string_view("normal_map")) std::erase(sets, slot.uv_set);
    if (std::find(sets.begin(), sets.end(), slot.uv_set) != sets.end()) continue;
    sets.insert(slot.name == std::string_view("normal_map") ? sets.begin() : sets.end(), slot.uv_set);
  }
  if (!sets.empty()) used.uv_sets = {sets[0], sets.size() > 1 ? sets[1] : sets[0] == 0 ? 1 : 0};
  for (const Slot& slot : slots) request(slot, used);
  return used;
}

void Materials::request(const Slot& slot, const UsedMaterial& material) {
  const tinygltf::Model& file = document_.file;
  const tinygltf::Texture& texture = document_.at(file.textures, slot.texture, "textures");
  const auto leave_out = [&](const char* cause) {
    document_.job.warn(document_.job.place, fmt::format("textures[{}] is left out: {}", slot.texture, cause));
  };
  if (texture.source < 0) return leave_out("it has no PNG or JPEG image");
  if (slot.uv_set != material.uv_sets[0] && slot.uv_set != material.uv_sets[1]) {
    return leave_out("its material uses more than two sets of UVs");
  }
  const int image = image_number(texture.source);
  if (image == TextureRecipe::none) return;

  const tinygltf::Sampler sampler =
      texture.sampler < 0 ? tinygltf::Sampler() : document_.at(file.samplers, texture.sampler, "samplers");
  const TextureOptions options{slot.content, filter_of(sampler), wrap_of(sampler.wrapS),
                               wrap_of(sampler.wrapT)};
  UvMapping mapping = slot.mapping;
  mapping.set = slot.uv_set == material.uv_sets[0] ? 0 : 1;
  textures_.request(material.index, slot.name, {.image = image, .options = options}, mapping);
}

int Materials::image_number(int image) {
  const ImageSource& source = document_.at(document_.images, image, "images");
  const auto [entry, is_new] = image_numbers_.try_emplace(image, TextureRecipe::none);
  if (!is_new) return entry->second;

  const Place& place = document_.job.place;
  if (const auto bytes = source.uri.empty() ? document_.view(source.view) : document_.embedded(source.uri)) {
    entry->second = textures_.add_bytes(*bytes, fmt::format("{}: images[{}]", place.file, image));
  } else if (const auto path = document_.find(source.uri)) {
    entry->second = textures_.add_file(*path);
  } else {
    document_.job.warn(place, fmt::format("the texture '{}' is missing", source.uri));
  }
  return entry->second;
}

}  // namespace kiln::gltf
