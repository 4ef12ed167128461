#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "rasterizer/core/effect_code.hpp"
#include "rasterizer/core/isa.hpp"

namespace kiln {

// Effect files that were compiled together. Returns the first effect of the variant asked for.
// kiln_add_effects() in CMake defines such a function. It may be called from several threads.
using EffectModule = std::function<const EffectCode*(Variant)>;

// An effect in all of its variants.
class Effect {
 public:
  Effect(EffectModule module, const EffectCode& info) : module_(std::move(module)), info_(&info) {}

  // The name, parameters and defaults, which all variants share.
  const EffectCode& info() const { return *info_; }
  const EffectCode& code(Variant variant) const;

 private:
  EffectModule module_;
  const EffectCode* info_;
};

// The effects that scenes can name.
class EffectLibrary {
 public:
  EffectLibrary() = default;
  explicit EffectLibrary(const EffectModule& module) { add(module); }

  // An effect replaces an earlier one of the same name. Pointers from find() do not survive this.
  // Names and parameters are read from the variant `described_by`.
  void add(const EffectModule& module, Variant described_by = {supported_isas().front()});
  // Null if there is no such effect.
  const Effect* find(std::string_view name) const;
  // Sorted by name.
  const std::vector<Effect>& all() const { return effects_; }

 private:
  std::vector<Effect> effects_;
};

}  // namespace kiln
