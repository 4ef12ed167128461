#pragma once

#include <cfenv>

namespace kiln {

// A program may have changed the rounding mode, or set small numbers to flush to zero.
// That must not reach a pixel, so every job holds one of these.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultArithmetic() { std::fesetenv(&saved_); }
  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace kiln
