// An effect as compiled for one instruction set. KILN_EFFECT fills this in from a functor.
#pragma once

#include <cstddef>

#include "rasterizer/core/object.hpp"
#include "rasterizer/core/params.hpp"

namespace kiln {

struct FragmentBatch;
namespace glsl {
struct Vertex;
}

// What a material gets when the scene does not say. An effect may have a static member `defaults`.
struct SurfaceDefaults {
  Alpha alpha = Alpha::opaque;
  Cull cull = Cull::back;
  Filter filter = Filter::trilinear;
  Wrap wrap = Wrap::clamp;
  bool smooth = false;
  bool casts_shadows = true;
};

// Why an effect cannot work with the values that it was given.
// The name, if there is one, is quoted after the text.
struct Complaint {
  const char* text = nullptr;
  const char* name = nullptr;
};

// Lets an effect draw pictures of its own before it is used. Passes<Functor> is its typed form.
struct PassRequests {
  const Surface* surface = nullptr;
  const World* world = nullptr;
  Texture (*draw)(void* context, const char* name, const void* uniforms, ivec2 size) = nullptr;
  void* context = nullptr;
};

struct EffectCode {
  const char* name = "";
  const char* summary = "";
  const char* source_file = "";
  Record uniforms;  // The functor itself.
  SurfaceDefaults defaults;
  bool may_discard = false;

  // The hooks are null when the functor has none.
  Complaint (*check)(const void* uniforms, const Surface& surface) = nullptr;
  void (*prepasses)(void* uniforms, const PassRequests& requests) = nullptr;
  void (*prepare)(void* uniforms, Object& object) = nullptr;
  void (*vertex)(const void* uniforms, glsl::Vertex& vertices) = nullptr;
  void (*shade)(const void* uniforms, FragmentBatch& batch) = nullptr;

  const EffectCode* next = nullptr;  // In the same module.
};

}  // namespace kiln
