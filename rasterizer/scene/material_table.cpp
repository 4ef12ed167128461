#include "rasterizer/scene/material_table.hpp"

#include "rasterizer/core/sprite.hpp"
#include "rasterizer/scene/uniforms.hpp"

namespace kiln {
namespace {

constexpr std::size_t most_passes = 16;

void check_replaced_names(const SceneObject& object) {
  if (object.materials.empty()) return;
  std::vector<std::string> names;
  if (object.model) {
    for (const ModelMaterial& material : object.model->materials) names.push_back(material.name);
  }
  for (const auto& [name, replacement] : object.materials) {
    index_of_name("material of the model", {name, replacement.place}, names);
  }
}

// Applies a material's uv_scale and uv_offset before the mapping that a model's texture came with.
Texture adjusted(Texture texture, const Material& material, double time) {
  const glm::vec2 scale = material.uv_scale.at(time);
  const glm::vec2 offset = material.uv_offset.at(time);
  UvMapping& mapping = texture.mapping;
  mapping.offset += mapping.u_axis * offset.x + mapping.v_axis * offset.y;
  mapping.u_axis *= scale.x;
  mapping.v_axis *= scale.y;
  texture.filter = material.filter.value_or(texture.filter);
  texture.anisotropy = std::max(texture.anisotropy, std::uint8_t(material.anisotropy));
  return texture;
}

Texture playing_cell(const Texture& sheet, const SheetPlayback& playback, double time) {
  const auto whole = [&](const Animated<double>& value) { return nearest_int(value.at(time)); };
  const int first = whole(playback.column);
  const int frames = std::max(playback.frames ? whole(*playback.frames) : sheet.columns() - first, 1);
  return sheet.cell(first + looped_frame(float(time), float(playback.fps.at(time)), frames),
                    whole(playback.row));
}

VertexTricks tricks_of(const Material& material, double time) {
  return {float(material.snap.at(time)), float(material.wobble.at(time)),
          float(material.wobble_size.at(time)), float(material.wobble_speed.at(time))};
}

}  // namespace

void meet_needs(Surface& surface, const SurfaceDefaults& defaults) {
  if (surface.alpha == Alpha::opaque) surface.alpha = defaults.alpha;
  if (defaults.cull != Cull::back) surface.cull = defaults.cull;
  surface.smooth = surface.smooth || defaults.smooth;
  surface.casts_shadows = surface.casts_shadows && defaults.casts_shadows;
}

std::optional<std::string> complaint_about(const DrawMaterial& material) {
  const auto check = material.effect->info().check;
  const Complaint complaint = check ? check(material.uniforms, material.surface) : Complaint{};
  if (!complaint.text) return std::nullopt;
  return complaint.text + (complaint.name ? " '" + std::string(complaint.name) + "'" : "");
}

MaterialTable::MaterialTable(const Scene& scene, const EffectSet& effects, const Hierarchy& hierarchy,
                             const MaterialTable* earlier)
    : scene_(scene), effects_(effects) {
  for (const Material& material : scene.materials) named_[material.name] = &material;
  for (const SceneObject& object : scene.objects) {
    check_replaced_names(object);
    auto& variants = uses_.emplace_back();
    if (!object.crowd || object.crowd->materials.empty()) {
      variants.push_back(add_object(object, object.material));
      continue;
    }
    for (const Reference& material : object.crowd->materials) {
      variants.push_back(add_object(object, material));
      if (!std::equal(variants[0].begin(), variants[0].end(), variants.back().begin(),
                      [](const Passes& a, const Passes& b) { return a.size() == b.size(); })) {
        throw Error(material.place, "the materials of a crowd must have the same number of passes");
      }
    }
  }

  for (const Reference& material : scene.image.post) add_post(material);

  // A rehearsal checks the settings and finds out which textures they need.
  const Snapshot start = hierarchy.at(0);
  std::pmr::monotonic_buffer_resource memory;
  const auto request = [&](const Picture& picture, const TextureOptions& options) {
    textures_.request(picture, options);
    return Texture{};
  };
  const auto request_image = [&](const Picture& picture, const TextureOptions& options) {
    if (picture.target)
      throw Error(picture.name.place, "only a material in the image's 'post' can read a pass");
    return request(picture, options);
  };
  for (const Entry& entry : entries_) evaluate(entry, start, request_image, memory);
  for (const Entry& entry : post_entries_) evaluate(entry, start, request, memory);
  textures_.build(earlier ? &earlier->textures_ : nullptr);
  for (const Entry& entry : entries_) check_settings(entry, start);
  for (const Entry& entry : post_entries_) check_settings(entry, start);
}

void MaterialTable::check_settings(const Entry& entry, const Snapshot& snapshot) const {
  std::pmr::monotonic_buffer_resource memory;
  if (const auto complaint = complaint_about(evaluate(entry, snapshot, images(), memory)))
    throw Error(entry.own->effect.place, "material '" + entry.own->name + "': " + *complaint);
}

void MaterialTable::add_post(const Reference& material) {
  const Material& own = find(material);
  if (!own.effect)
    throw Error(material.place, "the material '" + material.name + "' needs an effect to be in 'post'");
  if (own.next_pass)
    throw Error(own.next_pass.place, "a material in 'post' takes no 'next_pass'; list both in 'post'");
  // It is the first of no chain, so Scene::effect leaves it alone.
  Entry entry = make_entry(own, blank_, nullptr);
  entry.sampling.filter = own.filter.value_or(Filter::linear);
  post_entries_.push_back(entry);
}

const Material& MaterialTable::find(const Reference& material) const {
  if (!material) return blank_;
  if (const auto found = named_.find(material.name); found != named_.end()) return *found->second;
  std::vector<std::string> names;
  for (const Material& known : scene_.materials) names.push_back(known.name);
  throw unknown_name("material", material, names);
}

std::vector<MaterialTable::Passes> MaterialTable::add_object(const SceneObject& object,
                                                             const Reference& material) {
  const Material& own = find(material);
  if (object.mesh && !material && !object.mesh->arrays().colors) return {add_passes(grey_, nullptr)};
  if (object.mesh || object.screen) return {add_passes(own, nullptr)};
  std::vector<Passes> slots;
  if (!object.model) return slots;
  for (const ModelMaterial& inherited : object.model->materials) {
    const auto replaced = object.materials.find(inherited.name);
    slots.push_back(
        add_passes(replaced == object.materials.end() ? own : find(replaced->second), &inherited));
  }
  return slots;
}

MaterialTable::Passes MaterialTable::add_passes(const Material& first, const ModelMaterial* inherited) {
  Passes passes;
  for (const Material* own = &first;; own = &find(own->next_pass)) {
    const auto [found, is_new] = index_.try_emplace({own, &first, inherited}, std::uint32_t(entries_.size()));
    if (is_new) entries_.push_back(make_entry(*own, first, inherited));
    passes.push_back(found->second);
    // A hull round a cutout, such as its outline, is told that the mesh has holes.
    Surface& surface = entries_[found->second].surface;
    if (entries_[passes[0]].surface.alpha == Alpha::cutout && surface.cull == Cull::front && !own->alpha &&
        surface.alpha == Alpha::opaque)
      surface.alpha = Alpha::cutout;
    if (!own->next_pass || !entries_[found->second].uses_settings) return passes;
    if (passes.size() == most_passes) {
      throw Error(own->next_pass.place, "next_pass leads round in a cycle, or through more than " +
                                            std::to_string(most_passes) + " materials");
    }
  }
}

MaterialTable::Entry MaterialTable::make_entry(const Material& own, const Material& first,
                                               const ModelMaterial* inherited) const {
  const bool keeps_look = inherited && !own.texture.image && !own.color;
  const Effect& written =
      effects_.find(!own.effect && keeps_look && inherited->unlit ? effects_.unlit : own.effect);
  // Later passes, such as outlines and blob shadows, are not surfaces to restyle.
  const Effect& drawn = scene_.effect && &own == &first ? effects_.find(scene_.effect) : written;

  Surface surface = keeps_look ? inherited->surface : Surface{};
  if (inherited) {
    surface.cull = inherited->surface.cull;
    surface.flat = inherited->surface.flat;
  }
  meet_needs(surface, written.info().defaults);
  meet_needs(surface, drawn.info().defaults);
  surface.alpha = own.alpha.value_or(surface.alpha);
  surface.cull = own.cull.value_or(surface.cull);
  surface.smooth = own.smooth.value_or(surface.smooth);
  surface.flat = own.flat || (surface.flat && !surface.smooth);
  surface.affine = own.affine;
  surface.casts_shadows = own.casts_shadows.value_or(surface.casts_shadows);
  surface.billboard = first.billboard;

  const Wrap wrap = own.wrap.value_or(written.info().defaults.wrap);
  const TextureOptions sampling{
      .filter = own.filter.value_or(written.info().defaults.filter), .wrap_u = wrap, .wrap_v = wrap};
  return {&own, &first, inherited, &drawn, surface, sampling, keeps_look, &drawn == &written};
}

const std::string& MaterialTable::name(std::uint32_t material) const {
  const Entry& entry = entries_.at(material);
  return entry.own == &blank_ && entry.inherited && !entry.inherited->name.empty() ? entry.inherited->name
                                                                                   : entry.own->name;
}

void MaterialTable::sketch(DrawList& list) const {
  list.materials.clear();
  for (const Entry& entry : entries_) list.materials.push_back({entry.effect, nullptr, entry.surface});
}

MaterialTable::TextureSource MaterialTable::images() const {
  return [this](const Picture& picture, const TextureOptions& options) {
    return textures_.get(picture, options);
  };
}

void MaterialTable::fill(const Snapshot& snapshot, DrawList& list) const {
  const auto memory = std::make_shared<std::pmr::monotonic_buffer_resource>();
  list.owned.push_back(memory);
  list.materials.clear();
  for (const Entry& entry : entries_) list.materials.push_back(evaluate(entry, snapshot, images(), *memory));
}

DrawMaterial MaterialTable::post_material(std::size_t index, const Snapshot& snapshot,
                                          const TextureSource& targets, DrawList& list) const {
  const auto memory = std::make_shared<std::pmr::monotonic_buffer_resource>();
  list.owned.push_back(memory);
  const auto textures = [&](const Picture& picture, const TextureOptions& options) {
    return picture.target ? targets(picture, options) : textures_.get(picture, options);
  };
  const Entry& entry = post_entries_[index];
  DrawMaterial material = evaluate(entry, snapshot, textures, *memory);
  if (!entry.own->texture) {
    const std::string previous = index == 0 ? TargetName().pass : post_entries_[index - 1].own->name;
    material.surface.texture =
        adjusted(targets({.target = {{previous}}}, entry.sampling), *entry.own, snapshot.time);
  }
  return material;
}

DrawMaterial MaterialTable::evaluate(const Entry& entry, const Snapshot& snapshot,
                                     const TextureSource& textures, std::pmr::memory_resource& memory) const {
  const double time = snapshot.time;
  const Material& own = *entry.own;
  Surface surface = entry.surface;
  if (own.texture) {
    TextureOptions options = entry.sampling;
    if (surface.alpha == Alpha::opaque) options.content = TextureContent::color;
    options.columns = own.cells.x;
    options.rows = own.cells.y;
    surface.texture = playing_cell(textures(own.texture, options), own.playback, time);
  }
  const auto adjust = [&](const Texture& texture) { return adjusted(texture, own, time); };
  surface.texture = adjust(surface.texture);
  surface.tricks = tricks_of(*entry.first, time);
  if (own.color) surface.color = own.color->at(time);
  if (own.cutoff) surface.cutoff = float(own.cutoff->at(time));

  const auto texture_for = [&](const Picture& picture, const Param& param) {
    TextureOptions options = entry.sampling;
    if (param.is_data) options.content = TextureContent::data;
    return textures(picture, options);
  };
  const Setting::Items no_settings;
  const void* uniforms = UniformWriter{snapshot, texture_for, memory, adjust}.write(
      entry.effect->info().uniforms,
      entry.keeps_look ? entry.inherited->values : std::span<const NamedValue>(),
      entry.uses_settings ? own.settings : no_settings);
  return {entry.effect, uniforms, surface};
}

}  // namespace kiln
