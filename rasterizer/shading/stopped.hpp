// Which pixels only go through the motions, because a When skips them or they have left a Loop.
// discard, break_if and WATCH ask, so that they need not be told what is round them.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "rasterizer/shading/source_facts.hpp"
#include "rasterizer/shading/types.hpp"

namespace kiln::glsl::detail {

#ifdef KILN_TRACED
inline constexpr bool traced = true;
#else
inline constexpr bool traced = false;
#endif

// A stack with a mask for each When and Loop that the thread is inside. It holds copies, since a pointer to a
// Loop would force the loop's variables out of registers.
inline constexpr int deepest_nesting = 128;
inline constinit thread_local Mask stopped_at[deepest_nesting];
inline constinit thread_local int nesting = 0;

// The stack slows a tight loop by a tenth, so it is kept only by shaders that read it.
inline bool keeps_stack() { return traced || has_nested_exits(); }

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_deeper_nesting() {
  std::fprintf(stderr, "kiln: error: a shader nests When and Loop more than %d deep\n", deepest_nesting);
  std::abort();
}

// Those of the pixels that no When or Loop has stopped, leaving aside the `skipped` outermost.
inline Mask still_running(Mask pixels, int skipped = 0) {
  if (!keeps_stack()) return pixels;
  for (int level = skipped; level < nesting; ++level) pixels = pixels && !stopped_at[level];
  return pixels;
}

}  // namespace kiln::glsl::detail
