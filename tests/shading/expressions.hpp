// Shader expressions of up to three arguments, compiled for each instruction set and callable on arrays.
#pragma once

#include <cstddef>
#include <span>

#include "rasterizer/core/isa.hpp"

namespace kiln {

struct Expression {
  const char* text;
  // `count` is a multiple of sixteen.
  void (*evaluate)(const float* a, const float* b, const float* c, float* out, std::size_t count);
};

struct Expressions {
  std::span<const Expression> all;
};

const Expressions* test_expressions(Variant variant);

}  // namespace kiln
