// The materials of a draw list. Each is a scene's material, a model's, or the first laid over the second.
#pragma once

#include <memory_resource>
#include <tuple>

#include "rasterizer/scene/hierarchy.hpp"
#include "rasterizer/scene/model.hpp"
#include "rasterizer/scene/texture_set.hpp"

namespace kiln {

// An effect that needs to cut out, to blend or to show both sides gets that.
void meet_needs(Surface& surface, const SurfaceDefaults& defaults);
// What the effect's check hook has against the material's values, if anything.
std::optional<std::string> complaint_about(const DrawMaterial& material);

class MaterialTable {
 public:
  // Indices into DrawList::materials, in the order in which a surface is drawn with them.
  using Passes = std::vector<std::uint32_t>;

  // Keeps views of the scene and the effects. Throws Error for an unknown name or a setting that does not
  // fit. Textures that `earlier` has filtered are shared with it.
  MaterialTable(const Scene& scene, const EffectSet& effects, const Hierarchy& hierarchy,
                const MaterialTable* earlier = nullptr);

  // `slot` is the index of a model's material, and `variant` that of one of a crowd's; otherwise they are 0.
  const Passes& passes(std::size_t object, std::uint32_t slot, std::uint32_t variant = 0) const {
    return uses_[object][variant][slot];
  }
  const std::string& name(std::uint32_t material) const;
  Billboard billboard(std::uint32_t material) const { return entries_[material].surface.billboard; }
  // Whether an entry comes from this one of the scene's materials.
  bool is_from(std::uint32_t material, const Material& source) const {
    return entries_[material].own == &source;
  }

  // Replaces list.materials.
  void fill(const Snapshot& snapshot, DrawList& list) const;
  // The material of image.post[index]. `targets` gives the textures that name a pass. The list keeps its
  // uniforms.
  using TextureSource = std::function<Texture(const Picture&, const TextureOptions&)>;
  DrawMaterial post_material(std::size_t index, const Snapshot& snapshot, const TextureSource& targets,
                             DrawList& list) const;
  // What fill() does without the textures, the settings or anything animated, which is enough for pick().
  void sketch(DrawList& list) const;

 private:
  struct Entry {
    const Material* own;
    const Material* first;  // Of its chain of passes, which all keep the shape that this one gives the mesh.
    const ModelMaterial* inherited;  // Null if there is none.
    const Effect* effect;
    Surface surface;  // But for what is animated, and the material's own texture.
    TextureOptions sampling;
    bool keeps_look;     // The texture, colour and other values of the model's material show.
    bool uses_settings;  // They were written for this effect.
  };

  const Material& find(const Reference& material) const;
  std::vector<Passes> add_object(const SceneObject& object, const Reference& material);
  Passes add_passes(const Material& first, const ModelMaterial* inherited);
  Entry make_entry(const Material& own, const Material& first, const ModelMaterial* inherited) const;
  void add_post(const Reference& material);
  DrawMaterial evaluate(const Entry& entry, const Snapshot& snapshot, const TextureSource& textures,
                        std::pmr::memory_resource& memory) const;
  TextureSource images() const;
  void check_settings(const Entry& entry, const Snapshot& snapshot) const;

  const Scene& scene_;
  const EffectSet& effects_;
  const Material blank_{"default"};
  // For a mesh with no colours of its own. White would burn out under the default lights.
  const Material grey_{.name = "default", .color = Color(0.6f, 0.6f, 0.6f)};
  std::map<std::string_view, const Material*> named_;
  std::vector<Entry> entries_, post_entries_;
  std::map<std::tuple<const Material*, const Material*, const ModelMaterial*>, std::uint32_t> index_;
  std::vector<std::vector<std::vector<Passes>>> uses_;  // By object, variant and slot.
  TextureSet textures_;
};

}  // namespace kiln
