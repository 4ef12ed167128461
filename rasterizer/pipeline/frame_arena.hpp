#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "rasterizer/platform/pages.hpp"

namespace kiln {

// Memory that lasts for one pass. Its blocks are kept, so a steady animation allocates nothing.
class FrameArena {
 public:
  // Uninitialised, and aligned to 64 bytes.
  template <class T>
  T* allocate(std::size_t count) {
    const std::size_t bytes = (count * sizeof(T) + 63) / 64 * 64;
    if (blocks_.empty() || used_ + bytes > blocks_.back().size) {
      const std::size_t size = std::max({bytes, capacity(), std::size_t{1} << 16});
      blocks_.push_back({allocate_pages<std::byte>(size), size});
      used_ = 0;
    }
    used_ += bytes;
    return reinterpret_cast<T*>(&blocks_.back().memory[used_ - bytes]);
  }

  void reset() {
    if (blocks_.size() > 1) {
      const std::size_t size = capacity();
      blocks_.clear();
      blocks_.push_back({allocate_pages<std::byte>(size), size});
    }
    used_ = 0;
  }

 private:
  struct Block {
    Pages<std::byte> memory;
    std::size_t size;
  };

  std::size_t capacity() const {
    std::size_t total = 0;
    for (const Block& block : blocks_) total += block.size;
    return total;
  }

  std::vector<Block> blocks_;
  std::size_t used_ = 0;
};

}  // namespace kiln
