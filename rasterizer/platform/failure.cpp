#include "rasterizer/platform/failure.hpp"

#include <new>

#include "rasterizer/platform/this_program.hpp"

namespace kiln {
namespace {

bool is_bad_alloc(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

}  // namespace

std::string cause_of(const std::exception& error) {
  return is_bad_alloc(error) ? "out of memory" : error.what();
}

bool may_lack_memory(const std::exception& error) { return is_bad_alloc(error) || is_memory_capped(); }

}  // namespace kiln
