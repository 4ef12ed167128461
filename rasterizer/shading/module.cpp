// The list of the effects that were compiled together, which KILN_EFFECT adds to when the module is opened.
#include <mutex>
#include <set>
#include <string>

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

const char* lasting(const char* text) {
  static std::mutex mutex;
  static std::set<std::string> texts;
  const std::lock_guard lock(mutex);
  return texts.emplace(text).first->c_str();
}

}  // namespace kiln::glsl::detail

extern "C" [[gnu::visibility("default")]] const void* kiln_module_contents() { return first_effect; }
