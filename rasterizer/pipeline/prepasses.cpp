#include "rasterizer/pipeline/prepasses.hpp"

#include <cstring>

#include "rasterizer/pipeline/full_screen.hpp"
#include "rasterizer/pipeline/prepare_draw.hpp"
#include "rasterizer/pipeline/shadow_pass.hpp"

namespace kiln {
namespace {

bool asks_for_passes(const DrawMaterial& material) {
  return material.effect && material.effect->info().prepasses && !material.has_had_prepasses;
}

// A copy of a functor that lasts as long as the list.
void* copy_uniforms(const Record& record, const void* uniforms, DrawList& list) {
  const std::shared_ptr<std::byte[]> copy = allocate_pages<std::byte>(record.size);
  list.owned.emplace_back(copy, copy.get());
  return std::memcpy(copy.get(), uniforms ? uniforms : record.defaults, record.size);
}

}  // namespace

bool Prepasses::are_needed_by(const DrawList& list, bool with_shadows) {
  return (with_shadows && needs_shadow_maps(list)) ||
         std::any_of(list.materials.begin(), list.materials.end(), asks_for_passes);
}

DrawList Prepasses::add_to(DrawList list, bool with_shadows, const Observer& observer) {
  check_size(list);
  observer_ = &observer;
  for (DrawMaterial& material : list.materials) {
    if (asks_for_passes(material)) run_hook(material, list);
  }
  if (with_shadows && needs_shadow_maps(list)) add_shadow_maps(*this, list);
  return list;
}

std::shared_ptr<Targets> Prepasses::draw(const std::string& name, const DrawList& list, Target wanted) {
  std::shared_ptr<Targets> targets = idle_targets(wanted);
  draw_into(*targets, name, list);
  return targets;
}

std::shared_ptr<Targets> Prepasses::idle_targets(Target wanted) {
  for (const std::shared_ptr<Targets>& targets : pool_) {
    if (targets.use_count() == 1 && targets->wanted == wanted) return targets;
  }
  return pool_.emplace_back(std::make_shared<Targets>(wanted));
}

void Prepasses::draw_into(Targets& targets, const std::string& name, const DrawList& list) {
  drawer_.draw(list, targets);
  if (*observer_) (*observer_)({name, list, targets});
}

void Prepasses::run_hook(DrawMaterial& material, DrawList& list) {
  const EffectCode& code = material.effect->info();
  material.has_had_prepasses = true;
  auto draw_step = [&](const char* name, const void* uniforms, ivec2 size) {
    DrawList step = full_screen(list, material, {std::max(size.x, 1), std::max(size.y, 1)});
    step.materials[0].uniforms = copy_uniforms(code.uniforms, uniforms, step);
    step.materials[0].surface.alpha = Alpha::opaque;
    step.background = {0, 0, 0};
    const std::shared_ptr<Targets> targets = idle_targets(Target::light);
    const Texture result = targets->texture(Target::light);
    draw_into(*targets, std::string(code.name) + ": " + name, step);
    list.owned.push_back(targets);
    return result;
  };
  const auto call = [](void* context, const char* name, const void* uniforms, ivec2 size) {
    return (*static_cast<decltype(draw_step)*>(context))(name, uniforms, size);
  };

  void* uniforms = copy_uniforms(code.uniforms, material.uniforms, list);
  const World world = world_of(list);
  code.prepasses(uniforms, {&material.surface, &world, call, &draw_step});
  material.uniforms = uniforms;
}

}  // namespace kiln
