#include "rasterizer/scene/effect_params.hpp"

#include "rasterizer/image/mip_chain.hpp"
#include "rasterizer/scene/material_table.hpp"
#include "rasterizer/scene/uniforms.hpp"

namespace kiln {
namespace {

// What a DrawMaterial points to.
struct MaterialParts {
  MaterialParts(Effect effect, Setting::Items settings)
      : effect(std::move(effect)), settings(std::move(settings)) {}

  const Effect effect;
  const Setting::Items settings;
  std::vector<std::shared_ptr<const MipChain>> textures;
  std::pmr::monotonic_buffer_resource memory;
};

}  // namespace

Effect LinkedEffect::find() const {
  for (const EffectCode* code = module({supported_isas().front()}); code; code = code->next) {
    if (std::string_view(code->name) == name) return {module, *code};
  }
  throw std::invalid_argument(std::string("the effect '") + name + "' is not in the library that was linked");
}

std::uint32_t detail::add_material(DrawList& list, Effect effect, Setting::Items settings) {
  const auto parts = std::make_shared<MaterialParts>(std::move(effect), std::move(settings));
  const EffectCode& info = parts->effect.info();
  const auto filter = [&](const Picture& picture, const Param& param) {
    if (!picture.image) return Texture{};
    TextureOptions options{
        .filter = info.defaults.filter, .wrap_u = info.defaults.wrap, .wrap_v = info.defaults.wrap};
    if (param.is_data) options.content = TextureContent::data;
    return parts->textures.emplace_back(picture.image.mip_chain(options))->texture();
  };
  const Snapshot no_objects;
  DrawMaterial material{.effect = &parts->effect};
  material.uniforms =
      UniformWriter{no_objects, filter, parts->memory}.write(info.uniforms, {}, parts->settings);
  meet_needs(material.surface, info.defaults);
  if (const auto complaint = complaint_about(material)) throw Error(info.name + (": " + *complaint));

  list.owned.push_back(parts);
  list.materials.push_back(material);
  return std::uint32_t(list.materials.size() - 1);
}

}  // namespace kiln
