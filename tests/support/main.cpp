#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"
#include "tests/support/skip.hpp"

int main(int argc, char** argv) {
  if (Catch::Session().run(argc, argv) != 0) return 1;  // Its count of failures could pass for a skip.
  return kiln::test::has_skipped() ? KILN_SKIP_STATUS : 0;
}
