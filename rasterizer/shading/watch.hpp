// WATCH(value) shows a value to `kiln explain` and `--view watch:NAME`. It is compiled out of normal renders.
#pragma once

#include "rasterizer/core/watched.hpp"
#include "rasterizer/shading/types.hpp"

namespace kiln::glsl::detail {

#ifdef KILN_TRACED
inline constexpr bool traced = true;
#else
inline constexpr bool traced = false;
#endif

struct Trace {
  WatchSink sink;
  unsigned active_lanes = 0xffff;
};
inline thread_local Trace trace;

template <class T>
Watched watched(Watched::Kind kind, const char* name, const T& value) {
  Watched result{.kind = kind, .name = name, .components = components_of<T>};
  const auto put = [&]<class Part>(int i, const Part& part) {
    if constexpr (std::is_same_v<Part, Mask> || std::is_same_v<Part, bool>) {
      result.type = Watched::Type::boolean;
      simd::store(Float(Mask(part)), result.values[i]);
    } else {
      if (std::is_same_v<Part, Int> || std::is_integral_v<Part>) result.type = Watched::Type::integer;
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
  value.active_lanes = trace.active_lanes;
  trace.sink.receive(trace.sink.context, value);
}

template <class T>
[[gnu::noinline]] void watch(const char* name, const T& value, const char* file, int line) {
  if (trace.sink.receive) report(watched(Watched::Kind::watch, name, value), file, line);
}

}  // namespace kiln::glsl::detail

#ifdef KILN_TRACED
#define WATCH(...) ::kiln::glsl::detail::watch(#__VA_ARGS__, (__VA_ARGS__), __FILE__, __LINE__)
#else
#define WATCH(...) static_cast<void>(sizeof(__VA_ARGS__))
#endif
