#include "rasterizer/platform/pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace kiln {
namespace {

// Only whole pages take advice.
void advise(void* memory, std::size_t size, int advice) {
  constexpr std::size_t page = 4096;
  const std::size_t lead_in = -reinterpret_cast<std::uintptr_t>(memory) % page;
  madvise(static_cast<char*>(memory) + lead_in, size - lead_in, advice);
}

}  // namespace

void* allocate_page_bytes(std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const bool is_huge = bytes >= huge_page;
  if (is_huge) bytes = (bytes + huge_page - 1) / huge_page * huge_page;
  void* memory = nullptr;
  if (posix_memalign(&memory, is_huge ? huge_page : 64, bytes) != 0) throw std::bad_alloc();
  if (is_huge) advise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void make_resident(void* memory, std::size_t size) {
  constexpr std::size_t worthwhile = 1 << 20;
  if (size < worthwhile) return;
  advise(memory, size, MADV_HUGEPAGE);
  advise(memory, size, MADV_POPULATE_WRITE);
}

}  // namespace kiln
