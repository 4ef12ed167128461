// WATCH(value) shows a value to `kiln explain` and `--view watch:NAME`. It is compiled out of normal renders.
#pragma once

#include <string>

#include "rasterizer/core/watched.hpp"
#include "rasterizer/shading/parts.hpp"
#include "rasterizer/shading/stopped.hpp"

namespace kiln::glsl::detail {

struct Trace {
  WatchSink sink;
};
inline thread_local Trace trace;

// For a number or a vector.
template <class T>
Watched watched(Watched::Kind kind, const char* name, const T& value) {
  Watched result{.kind = kind, .name = name, .components = components_of<T>};
  const auto put = [&]<class Part>(int i, const Part& part) {
    if constexpr (OneOf<Part, Mask, bool>) {
      result.type = Watched::Type::boolean;
      simd::store(Float(Mask(part)), result.values[i]);
    } else if constexpr (Whole<Part>) {
      result.type = Watched::Type::integer;
      simd::store(Float(part), result.values[i]);
      const simd::LaneArray bits{Int(part)};
      using Word = std::conditional_t<OneOf<Shifted<Part>, UInt>, std::uint32_t, std::int32_t>;
      for (int lane = 0; lane < simd::lanes; ++lane) result.whole[i][lane] = Word(bits[lane]);
    } else {
      simd::store(Float(part), result.values[i]);
    }
  };
  if constexpr (AnyVector<T>) {
    for (int i = 0; i < T::components; ++i) put(i, value[i]);
  } else {
    put(0, value);
  }
  return result;
}

inline void report(Watched value, const char* file, int line) {
  value.file = file;
  value.line = line;
  value.active_lanes = simd::lane_bits(still_running(true));
  trace.sink.receive(trace.sink.context, value);
}

// A copy of the text that lasts as long as the shader. Defined in module.cpp.
const char* lasting(const char* text);

// Structs, arrays and matrices are reported part by part, as `hit.t` and `weights[2]`.
template <class T>
[[gnu::noinline]] void watch(const char* name, const T& value, const char* file, int line) {
  if (!trace.sink.receive) return;
  const auto watch_part = [&](const auto& suffix, const auto& part) {
    watch(lasting((name + suffix).c_str()), part, file, line);
  };
  if constexpr (AnyMatrix<T>) {
    watch(name, value.columns, file, line);
  } else if constexpr (LaneValue<T> || AnyVector<T> || std::is_arithmetic_v<T>) {
    report(watched(Watched::Kind::watch, name, value), file, line);
  } else if constexpr (std::is_enum_v<T>) {
    watch(name, static_cast<int>(value), file, line);
  } else if constexpr (AnyArray<T>) {
    for (std::size_t i = 0; i < std::size(value); ++i) watch_part('[' + std::to_string(i) + ']', value[i]);
  } else {
    const auto members = members_of(value);
    for_each_index<std::tuple_size_v<decltype(members)>>(
        [&]<std::size_t I>() { watch_part('.' + std::string(member_name<T, I>()), std::get<I>(members)); });
  }
}

}  // namespace kiln::glsl::detail

#ifdef KILN_TRACED
#define WATCH(...) ::kiln::glsl::detail::watch(#__VA_ARGS__, (__VA_ARGS__), __FILE__, __LINE__)
#else
#define WATCH(...) static_cast<void>(sizeof(__VA_ARGS__))
#endif
