// GLSL's swizzles as member functions: v.xy(), v.zyx(), color.rgb(), color.a() and every other combination.
#pragma once

namespace kiln {

template <class T, int N>
struct Vector;

template <class T, int N>
class Swizzles {
  template <int I>
  constexpr const T& at() const {
    static_assert(I < N, "this swizzle names a component that the vector does not have");
    return static_cast<const Vector<T, N>&>(*this)[I];
  }
  // A const copy, so that assigning to a swizzle is an error and not silently lost.
  template <int... I>
  using Picked = const Vector<T, sizeof...(I)>;
  template <int... I>
  constexpr Picked<I...> pick() const {
    return {at<I>()...};
  }

 public:
  // clang-format off
  // Each level appends one of the four letters to the name, and its index to the list.
#define KILN_PICK(name, ...) constexpr Picked<__VA_ARGS__> name() const { return pick<__VA_ARGS__>(); }
#define KILN_4TH(p, q, r, s, name, ...) \
  KILN_PICK(name, __VA_ARGS__) \
  KILN_PICK(name##p, __VA_ARGS__, 0) KILN_PICK(name##q, __VA_ARGS__, 1) \
  KILN_PICK(name##r, __VA_ARGS__, 2) KILN_PICK(name##s, __VA_ARGS__, 3)
#define KILN_3RD(p, q, r, s, name, ...) \
  KILN_PICK(name, __VA_ARGS__) \
  KILN_4TH(p, q, r, s, name##p, __VA_ARGS__, 0) KILN_4TH(p, q, r, s, name##q, __VA_ARGS__, 1) \
  KILN_4TH(p, q, r, s, name##r, __VA_ARGS__, 2) KILN_4TH(p, q, r, s, name##s, __VA_ARGS__, 3)
#define KILN_2ND(p, q, r, s, name, i) \
  KILN_3RD(p, q, r, s, name##p, i, 0) KILN_3RD(p, q, r, s, name##q, i, 1) \
  KILN_3RD(p, q, r, s, name##r, i, 2) KILN_3RD(p, q, r, s, name##s, i, 3)

  KILN_2ND(x, y, z, w, x, 0) KILN_2ND(x, y, z, w, y, 1) KILN_2ND(x, y, z, w, z, 2) KILN_2ND(x, y, z, w, w, 3)
  KILN_2ND(r, g, b, a, r, 0) KILN_2ND(r, g, b, a, g, 1) KILN_2ND(r, g, b, a, b, 2) KILN_2ND(r, g, b, a, a, 3)

#undef KILN_2ND
#undef KILN_3RD
#undef KILN_4TH
#undef KILN_PICK
      // clang-format on

      constexpr const T& r() const {
    return at<0>();
  }
  constexpr const T& g() const { return at<1>(); }
  constexpr const T& b() const { return at<2>(); }
  constexpr const T& a() const { return at<3>(); }
};

}  // namespace kiln
