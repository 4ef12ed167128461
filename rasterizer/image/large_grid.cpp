#include "rasterizer/image/large_grid.hpp"

#include <sys/mman.h>

namespace kiln {

void make_resident(void* memory, std::size_t size) {
  constexpr std::size_t page = 4096, worthwhile = 1 << 20;
  if (size < worthwhile) return;
  const std::size_t lead_in = -reinterpret_cast<std::uintptr_t>(memory) % page;
  for (const int advice : {MADV_HUGEPAGE, MADV_POPULATE_WRITE}) {
    madvise(static_cast<char*>(memory) + lead_in, size - lead_in, advice);
  }
}

}  // namespace kiln
