#include "rasterizer/platform/descriptor.hpp"

#include <unistd.h>

namespace kiln {

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

}  // namespace kiln
