#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <string>

namespace kiln::bench {

// Makes an OpenGL 4.5 context of llvmpipe current, with no window or display, and returns Mesa's version.
// The context and all that is made in it last until the process ends.
std::string start_llvmpipe(int threads);

}  // namespace kiln::bench
