// The list of the effects that were compiled together, which KILN_EFFECT adds to when the module is opened.
#include "rasterizer/core/effect_code.hpp"

namespace {

const kiln::EffectCode* first_effect = nullptr;

}  // namespace

namespace kiln::glsl::detail {

bool add_to_module(EffectCode& code) {
  code.next = first_effect;
  first_effect = &code;
  return true;
}

}  // namespace kiln::glsl::detail

extern "C" [[gnu::visibility("default")]] const void* kiln_module_contents() { return first_effect; }
