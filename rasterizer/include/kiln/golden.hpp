// A matcher for Catch2 2 and 3:
//
//   REQUIRE_THAT(image, MatchesGolden("teapot"));
//   REQUIRE_THAT(image, MatchesGolden("photo", {.threshold = 2}).in(my_folder));
//
// Baselines are in a folder named golden beside the test's source file. A missing one fails.
// Run the tests with KILN_UPDATE_GOLDENS=1 to write them.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>) && !defined(TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#define KILN_MATCHER_BASE Catch::Matchers::MatcherBase
#else
#include <catch2/catch.hpp>
#define KILN_MATCHER_BASE Catch::MatcherBase
#endif

#include "rasterizer/golden/golden_match.hpp"

namespace kiln {

class MatchesGolden : public KILN_MATCHER_BASE<Image> {
 public:
  explicit MatchesGolden(std::string name, Tolerance tolerance = {}, const char* source = __builtin_FILE())
      : name_(std::move(name)),
        tolerance_(std::move(tolerance)),
        folder_(std::filesystem::path(source).parent_path() / "golden") {}

  MatchesGolden in(const std::filesystem::path& folder) const {
    MatchesGolden moved = *this;
    moved.folder_ = folder;
    return moved;
  }

  bool match(const Image& image) const override {
    const golden::Match match = golden::match_golden(image, folder_, name_, tolerance_);
    findings_ = "\n" + match.findings;
    return match.passed;
  }

  std::string describe() const override { return "matches the golden image \"" + name_ + '"' + findings_; }

 private:
  std::string name_;
  Tolerance tolerance_;
  std::filesystem::path folder_;
  mutable std::string findings_;
};

}  // namespace kiln

#undef KILN_MATCHER_BASE
