// Large uninitialised arrays. Memory that is never touched costs nothing.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <type_traits>

namespace kiln {

struct FreePages {
  void operator()(void* memory) const { std::free(memory); }
};

template <class T>
using Pages = std::unique_ptr<T[], FreePages>;

// Aligned to 64 bytes. Large blocks ask for huge pages, which spares most page faults and TLB misses.
void* allocate_page_bytes(std::size_t bytes);

// Backs fresh memory from elsewhere with huge pages where they fit, and the rest in one step.
void make_resident(void* memory, std::size_t size);

template <class T>
Pages<T> allocate_pages(std::size_t count) {
  static_assert(std::is_trivially_copyable_v<T>);
  return Pages<T>(static_cast<T*>(allocate_page_bytes(count * sizeof(T))));
}

}  // namespace kiln
