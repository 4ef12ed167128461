#include "rasterizer/pipeline/effect.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace kiln {
namespace {

std::string_view name_of(const Effect& effect) { return effect.info().name; }

}  // namespace

const EffectCode& Effect::code(Variant variant) const {
  for (const EffectCode* code = module_(variant); code; code = code->next) {
    if (name_of(*this) == code->name) return *code;
  }
  throw std::invalid_argument(std::string("effect '") + info_->name + "' was not compiled for " +
                              std::string(isa_name(variant.isa)));
}

void EffectLibrary::add(const EffectModule& module, Variant described_by) {
  for (const EffectCode* code = module(described_by); code; code = code->next) {
    std::erase_if(effects_, [&](const Effect& effect) { return name_of(effect) == code->name; });
    effects_.emplace_back(module, *code);
  }
  std::sort(effects_.begin(), effects_.end(),
            [](const Effect& a, const Effect& b) { return name_of(a) < name_of(b); });
}

const Effect* EffectLibrary::find(std::string_view name) const {
  for (const Effect& effect : effects_) {
    if (name_of(effect) == name) return &effect;
  }
  return nullptr;
}

}  // namespace kiln
