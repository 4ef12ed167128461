// GLSL's geometric functions. dot, cross, length and normalize come with the vector type.
#pragma once

#include "rasterizer/shading/common.hpp"

namespace kiln::glsl {

using kiln::cross;
using kiln::dot;
using kiln::length;
using kiln::normalize;

inline Float length(const Float& x) { return abs(x); }

template <class A, class B>
auto distance(const A& a, const B& b) requires(AnyVector<A> || std::is_same_v<A, Float>) {
  return length(a - b);
}

template <AnyVector I, AnyVector N>
auto reflect(const I& incident, const N& normal) {
  return incident - 2 * dot(normal, incident) * normal;
}

// Zero where all the light is reflected.
template <AnyVector I = Vec3, AnyVector N = Vec3>
auto refract(const I& incident, const N& normal, const Float& eta) {
  const Float cosine = dot(normal, incident);
  const Float k = 1 - eta * eta * (1 - cosine * cosine);
  return select(k < 0, 0, eta * incident - (eta * cosine + sqrt(k)) * normal);
}

template <AnyVector N = Vec3, AnyVector I = Vec3, AnyVector R = Vec3>
auto faceforward(const N& normal, const I& incident, const R& reference) {
  return normal * select(Float(dot(reference, incident)) < 0, 1, -1);
}

}  // namespace kiln::glsl
