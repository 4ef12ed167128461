#include "tools/bench/gl/target.hpp"

#include "rasterizer/core/error.hpp"

namespace kiln::bench {
namespace {

GLuint make_framebuffer(int width, int height, int samples, bool has_depth) {
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  const auto attach = [&](GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glCreateRenderbuffers(1, &buffer);
    glNamedRenderbufferStorageMultisample(buffer, samples > 1 ? samples : 0, format, width, height);
    glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
  if (has_depth) attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
  if (glCheckNamedFramebufferStatus(framebuffer, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error("llvmpipe cannot make the framebuffer");
  }
  return framebuffer;
}

}  // namespace

Target::Target(int width, int height, int samples, bool has_depth)
    : width_(width),
      height_(height),
      drawn_(make_framebuffer(width, height, samples, has_depth)),
      resolved_(samples > 1 ? make_framebuffer(width, height, 1, false) : drawn_) {
  glViewport(0, 0, width, height);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glDisable(GL_DITHER);
  if (samples == 1) glDisable(GL_MULTISAMPLE);
  if (has_depth) glEnable(GL_DEPTH_TEST);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glDepthFunc(GL_GEQUAL);
  glClearDepth(0);
}

void Target::clear(const Color& background) const {
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
  glDepthMask(GL_TRUE);
  glClearColor(background.x, background.y, background.z, background.w);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Target::read(Image& image) const {
  if (resolved_ != drawn_) {
    glBlitNamedFramebuffer(drawn_, resolved_, 0, 0, width_, height_, 0, 0, width_, height_,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  if (image.width != width_ || image.height != height_) image = Image(width_, height_);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

}  // namespace kiln::bench
