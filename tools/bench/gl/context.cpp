#include "tools/bench/gl/context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/this_program.hpp"

namespace kiln::bench {

std::string start_llvmpipe(int threads) {
  set_environment("LIBGL_ALWAYS_SOFTWARE", "1");
  set_environment("GALLIUM_DRIVER", "llvmpipe");
  set_environment("LP_NUM_THREADS", std::to_string(threads));

  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) {
    throw Error("cannot start Mesa's surfaceless EGL");
  }
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    throw Error("cannot make an OpenGL 4.5 context");
  }

  const auto text = [](GLenum name) { return std::string(reinterpret_cast<const char*>(glGetString(name))); };
  if (!text(GL_RENDERER).starts_with("llvmpipe"))
    throw Error("EGL gave " + text(GL_RENDERER) + ", not llvmpipe");
  const std::string version = text(GL_VERSION);
  return version.substr(version.find("Mesa"));
}

}  // namespace kiln::bench
