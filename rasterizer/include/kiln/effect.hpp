// Everything that an effect needs. docs/shaders.md is the reference.
//
//   #include <kiln/effect.hpp>
//   using namespace kiln::glsl;
//
//   struct Stripes {
//     float count = 8;
//
//     Vec4 operator()(const Fragment& in) const {
//       Float wave = sin(tau * (count * in.uv.x - in.time));
//       WATCH(wave);
//       return select(wave > 0, surface_color(in), Vec4(0, 0, 0, 1));
//     }
//   };
//
//   KILN_EFFECT(Stripes, "stripes", "Sliding stripes", PARAM(count, "Stripes across", 1, 64));
//
// A functor may also have:
//   static constexpr SurfaceDefaults defaults{...};   its alpha, cull and so on when the scene gives none
//   Complaint check(const Surface& surface) const;    run as a scene loads, to refuse values that do not fit
//   void prepasses(const Passes<Stripes>& passes);    run once per frame, to draw textures that it needs
//   void prepare(Object& object);                     run once per object and frame, on a copy of the functor
//   void vertex(Vertex& v) const;                     run for each vertex, after prepare
//   Vec2 shift_uv(const Fragment& in) const;          run for each fragment first, to move its uv
//   auto maps() const;                                a std::array of pointers to textures to fetch ahead
#pragma once

// The checker reads the preprocessor's output, and wants only the author's code in it.
#ifndef KILN_CHECKING

#include "rasterizer/shading/brdf.hpp"
#include "rasterizer/shading/bump.hpp"
#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/control_flow.hpp"
#include "rasterizer/shading/declare.hpp"
#include "rasterizer/shading/derivatives.hpp"
#include "rasterizer/shading/geometric.hpp"
#include "rasterizer/shading/integer.hpp"
#include "rasterizer/shading/lights.hpp"
#include "rasterizer/shading/matrix.hpp"
#include "rasterizer/shading/sampling.hpp"
#include "rasterizer/shading/surface.hpp"
#include "rasterizer/shading/transcendental.hpp"
#include "rasterizer/shading/watch.hpp"

// The pieces of the built-in effects. They are in kiln::glsl::kit, which leaves their names free for you.
#include "rasterizer/shading/blob.hpp"
#include "rasterizer/shading/bounds.hpp"
#include "rasterizer/shading/object_lights.hpp"
#include "rasterizer/shading/rain.hpp"
#include "rasterizer/shading/ramp.hpp"
#include "rasterizer/shading/sprites.hpp"
#include "rasterizer/shading/toon.hpp"

// kiln_add_effects() names the header that the checker wrote.
#ifdef KILN_SOURCE_FACTS
#include KILN_SOURCE_FACTS
#endif

#endif
