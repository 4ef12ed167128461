#include "rasterizer/core/default_arithmetic.hpp"

#include <tbb/task_group.h>

namespace kiln {

void with_default_arithmetic(const std::function<void()>& work) {
  const DefaultArithmetic arithmetic;
  // oneTBB gives each task the settings of its context, and nested loops inherit them.
  tbb::task_group_context context(tbb::task_group_context::isolated, tbb::task_group_context::fp_settings);
  tbb::task_group(context).run_and_wait(work);
}

}  // namespace kiln
