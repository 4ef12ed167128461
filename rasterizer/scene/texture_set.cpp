#include "rasterizer/scene/texture_set.hpp"

#include <tbb/parallel_for_each.h>

namespace kiln {

void TextureSet::request(const Picture& picture, const TextureOptions& options) {
  if (picture.image && index_.try_emplace({picture.image.address(), options}, entries_.size()).second) {
    entries_.push_back({&picture, options, nullptr});
  }
}

void TextureSet::build(const TextureSet* earlier) {
  tbb::parallel_for_each(entries_, [earlier](Entry& entry) {
    if (earlier) {
      const auto found = earlier->index_.find({entry.picture->image.address(), entry.options});
      if (found != earlier->index_.end()) entry.chain = earlier->entries_[found->second].chain;
    }
    if (entry.chain) return;
    try {
      entry.chain = entry.picture->image.mip_chain(entry.options);
    } catch (const Error& error) {
      throw Error(entry.picture->name.place, entry.picture->name.name + ": " + error.what());
    }
  });
}

Texture TextureSet::get(const Picture& picture, const TextureOptions& options) const {
  if (!picture.image) return {};
  return entries_[index_.at({picture.image.address(), options})].chain->texture();
}

}  // namespace kiln
