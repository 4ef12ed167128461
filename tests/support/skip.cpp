#include "tests/support/skip.hpp"

#include <iostream>

#include "rasterizer/platform/process.hpp"

namespace kiln::test {
namespace {

bool skipped = false;

}  // namespace

bool needs(bool is_there, const std::string& what) {
  if (!is_there) std::cerr << "skipped: this test needs " << what << "\n";
  skipped |= !is_there;
  return is_there;
}

bool needs_program(const std::string& name) { return needs(find_program(name).has_value(), name); }

bool has_skipped() { return skipped; }

}  // namespace kiln::test
