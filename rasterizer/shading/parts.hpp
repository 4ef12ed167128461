// Takes vectors, matrices, arrays and plain structs apart, so that select, When, Loop and WATCH work on all.
#pragma once

#include <string_view>
#include <tuple>

#include "rasterizer/shading/types.hpp"

namespace kiln::glsl::detail {

template <class T, class... Choices>
concept OneOf = (std::is_same_v<std::remove_const_t<T>, Choices> || ...);

template <class T>
concept LaneValue = OneOf<T, Float, Int, UInt, Mask>;

template <class T>
concept AnyMatrix = AnyVector<std::remove_extent_t<decltype(T::columns)>>;

template <class T>
concept AnyArray = std::is_array_v<T> || requires(T array) {
  std::tuple_size<T>::value;
  array[0];
};

// References to a struct's members. C++ cannot list them, but it can try how many {} the struct takes as
// initialisers, and then bind that many names.
template <class T>
constexpr auto members_of(T& value) {
  static_assert(std::is_aggregate_v<T>,
                "select, When, Loop and WATCH take a struct only if its members are public and it has no "
                "constructor. Remove the constructor, and write Hit{t, color} to make one");
  // clang-format off
#define KILN_FOUR {}, {}, {}, {}
#define KILN_MEMBERS(...) auto& [__VA_ARGS__] = value; return std::tie(__VA_ARGS__)
  static_assert(!requires { T{KILN_FOUR, KILN_FOUR, KILN_FOUR, KILN_FOUR, {}}; },
                "select, When, Loop and WATCH take structs of up to 16 members. Group some in a struct of their own");
  if constexpr (requires { T{KILN_FOUR, KILN_FOUR, KILN_FOUR, KILN_FOUR}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR, KILN_FOUR, {}, {}, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR, KILN_FOUR, {}, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i, j, k, l, m, n); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR, KILN_FOUR, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i, j, k, l, m); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR, KILN_FOUR}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i, j, k, l); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR, {}, {}, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i, j, k); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR, {}, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i, j); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h, i); }
  else if constexpr (requires { T{KILN_FOUR, KILN_FOUR}; }) { KILN_MEMBERS(a, b, c, d, e, f, g, h); }
  else if constexpr (requires { T{KILN_FOUR, {}, {}, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f, g); }
  else if constexpr (requires { T{KILN_FOUR, {}, {}}; }) { KILN_MEMBERS(a, b, c, d, e, f); }
  else if constexpr (requires { T{KILN_FOUR, {}}; }) { KILN_MEMBERS(a, b, c, d, e); }
  else if constexpr (requires { T{KILN_FOUR}; }) { KILN_MEMBERS(a, b, c, d); }
  else if constexpr (requires { T{{}, {}, {}}; }) { KILN_MEMBERS(a, b, c); }
  else if constexpr (requires { T{{}, {}}; }) { KILN_MEMBERS(a, b); }
  else { KILN_MEMBERS(a); }
#undef KILN_MEMBERS
#undef KILN_FOUR
  // clang-format on
}

// Calls f.operator()<I>() for each I below Count.
template <std::size_t Count, class F>
void for_each_index(F f) {
  [&]<std::size_t... I>(std::index_sequence<I...>) { (f.template operator()<I>(), ...); }
  (std::make_index_sequence<Count>());
}

// Calls f(part of `to`, the same part of `from`) for each Float, Int, UInt and Mask in them.
template <class T, class F>
void for_each_part(T& to, const T& from, const F& f) {
  if constexpr (LaneValue<T>) {
    f(to, from);
  } else if constexpr (!std::is_class_v<T> && !std::is_array_v<T>) {
    static_assert(std::is_class_v<T>,
                  "a float, int, bool or vec3 is the same for every pixel, so select, When and Loop cannot "
                  "keep one for each. Make it a Float, Int, Mask or Vec3, inside structs and arrays too");
  } else if constexpr (AnyVector<T>) {
    for_each_index<T::components>([&]<std::size_t I>() { for_each_part(to[I], from[I], f); });
  } else if constexpr (AnyMatrix<T>) {
    for_each_part(to.columns, from.columns, f);
  } else if constexpr (AnyArray<T>) {
    for (std::size_t i = 0; i < std::size(to); ++i) for_each_part(to[i], from[i], f);
  } else {
    const auto these = members_of(to);
    const auto those = members_of(from);
    for_each_index<std::tuple_size_v<decltype(these)>>(
        [&]<std::size_t I>() { for_each_part(std::get<I>(these), std::get<I>(those), f); });
  }
}

// Changes `to` only in the pixels where the condition holds.
template <class T>
void assign_where(const Mask& condition, T& to, const T& from) {
  for_each_part(to, from, [&](auto& old, const auto& fresh) { old = select(condition, fresh, old); });
}

template <class T>
inline T specimen;

template <class T>
struct Address {
  T* value;
};

// Compilers spell out a template's arguments here: "... [with Member = Address<Float>{&specimen<Hit>.t}]".
template <auto Member>
constexpr std::string_view spelling_of() {
  return __PRETTY_FUNCTION__;
}

template <class T, std::size_t I>
std::string_view member_name() {
  using Member = std::remove_reference_t<std::tuple_element_t<I, decltype(members_of(specimen<T>))>>;
  std::string_view text = spelling_of<Address<Member>{&std::get<I>(members_of(specimen<T>))}>();
  text = text.substr(0, text.find_last_not_of(')', text.rfind('}') - 1) + 1);
  return text.substr(text.find_last_of(".:") + 1);
}

}  // namespace kiln::glsl::detail
