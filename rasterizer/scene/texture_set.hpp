#pragma once

#include <map>

#include "rasterizer/image/mip_chain.hpp"
#include "rasterizer/scene/material.hpp"

namespace kiln {

// One mip chain for each way in which an image is sampled, however many materials sample it so.
class TextureSet {
 public:
  // Keeps a view of the picture until build().
  void request(const Picture& picture, const TextureOptions& options);
  // Filters everything requested, in parallel, but for what `earlier` has. Throws Error naming the picture.
  void build(const TextureSet* earlier = nullptr);
  // Of what has been requested and built.
  Texture get(const Picture& picture, const TextureOptions& options) const;

 private:
  struct Entry {
    const Picture* picture;
    TextureOptions options;
    std::shared_ptr<const MipChain> chain;
  };

  std::vector<Entry> entries_;
  std::map<std::pair<const void*, TextureOptions>, std::size_t> index_;
};

}  // namespace kiln
