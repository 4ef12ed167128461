// Branches and loops whose condition differs from pixel to pixel.
//
// All pixels run the same instructions. So you list the variables that the body changes, and the pixels that
// should have skipped the body get their old values back at the end. When no pixel needs it, it is skipped.
#pragma once

#include <tuple>

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/watch.hpp"

namespace kiln::glsl {
namespace detail {

template <class T>
inline constexpr bool is_per_pixel =
    std::is_same_v<T, Float> || std::is_same_v<T, Int> || std::is_same_v<T, Mask>;
template <class T, int N>
inline constexpr bool is_per_pixel<Vector<T, N>> = is_per_pixel<T>;

// Holds the variables' values for the lanes that have stopped, and puts them back when it goes.
template <class... Variables>
class StoppedLanes {
  static_assert((is_per_pixel<Variables> && ...),
                "list only per-pixel variables that can change, such as Float, Int, Mask and Vec3");

 public:
  StoppedLanes(const Mask& stopped, Variables&... variables)
      : stopped_(stopped), variables_(variables...), kept_(variables...) {
    if constexpr (traced) outer_lanes_ = trace.active_lanes;
    hide_from_trace();
  }
  StoppedLanes(const StoppedLanes&) = delete;
  StoppedLanes& operator=(const StoppedLanes&) = delete;

  ~StoppedLanes() {
    each([&](auto& variable, const auto& kept) { variable = select(stopped_, kept, variable); });
    if constexpr (traced) trace.active_lanes = outer_lanes_;
  }

  void stop(const Mask& lanes) {
    each([&](const auto& variable, auto& kept) { kept = select(stopped_, kept, variable); });
    stopped_ = stopped_ || lanes;
    hide_from_trace();
  }
  const Mask& stopped() const { return stopped_; }

 private:
  template <class F>
  void each(F f) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (f(std::get<I>(variables_), std::get<I>(kept_)), ...);
    }
    (std::index_sequence_for<Variables...>());
  }

  void hide_from_trace() {
    if constexpr (traced) trace.active_lanes &= ~simd::lane_bits(stopped_);
  }

  Mask stopped_;
  std::tuple<Variables&...> variables_;
  std::tuple<Variables...> kept_;
  unsigned outer_lanes_ = 0;
};

}  // namespace detail

//   if (When when{distance < 1, color}) {
//     color = expensive(position);
//   }
template <class... Variables>
class When {
 public:
  explicit When(const Mask& condition, Variables&... changed) : lanes_(!condition, changed...) {}
  explicit operator bool() const { return !simd::all_lanes(lanes_.stopped()); }

 private:
  detail::StoppedLanes<Variables...> lanes_;
};

//   for (Loop loop{100, t}; loop.next();) {
//     Float distance = scene(origin + t * direction);
//     loop.break_if(distance < 0.001);
//     t += distance;
//   }
template <class... Variables>
class Loop {
 public:
  explicit Loop(int most_steps, Variables&... changed) : lanes_(false, changed...), most_steps_(most_steps) {}

  bool next() { return ++step_ < most_steps_ && !simd::all_lanes(lanes_.stopped()); }
  // Counts from 0.
  int step() const { return step_; }
  // Where the condition holds, the listed variables keep the values they have now.
  void break_if(const Mask& condition) { lanes_.stop(condition); }

 private:
  detail::StoppedLanes<Variables...> lanes_;
  int most_steps_;
  int step_ = -1;
};

}  // namespace kiln::glsl
