#include "rasterizer/scene/material.hpp"

namespace kiln {

const Effect& EffectSet::find(const Reference& effect) const {
  const Reference wanted = effect ? effect : Reference(lit, effect.place);
  if (const Effect* found = library.find(wanted.name)) return *found;
  std::vector<std::string> names;
  for (const Effect& known : library.all()) names.emplace_back(known.info().name);
  const Error unknown = unknown_name("effect", wanted, names);
  throw Error(std::string(unknown.what()) + "\nAn effect of your own needs --shader FILE.cpp.");
}

}  // namespace kiln
