// Branches and loops whose condition differs from pixel to pixel.
//
// All pixels run the same instructions. So you list the variables that the body changes, and the pixels that
// should have skipped the body get their old values back at the end. When no pixel needs it, it is skipped.
// C++ cannot see a variable that is left out, or a `return` in the body; rasterizer/checker/ refuses those.
#pragma once

#include "rasterizer/shading/common.hpp"
#include "rasterizer/shading/parts.hpp"
#include "rasterizer/shading/stopped.hpp"

namespace kiln::glsl {

// For structs, arrays and matrices, member by member.
template <class T>
requires(std::is_class_v<T> && !detail::LaneValue<T> && !AnyVector<T>) T
    select(const Mask& condition, const T& yes, std::type_identity_t<T> no) {
  detail::assign_where(condition, no, yes);
  return no;
}

namespace detail {

template <class T>
struct KeptVariable {
  static_assert(!std::is_const_v<T>, "this is const, so it cannot change and need not be listed");

  explicit KeptVariable(T& listed) : variable(listed) {
    for_each_part(kept, variable, [](auto& to, const auto& from) { to = from; });
  }
  T& variable;
  T kept;
};

// Holds the variables' values for the lanes that have stopped, and puts them back when it goes.
template <class... Variables>
class StoppedLanes {
 public:
  StoppedLanes(const Mask& stopped, Variables&... variables) : stopped_(stopped), variables_(variables...) {
    if (!keeps_stack()) return;
    level_ = nesting++;
    if (level_ == deepest_nesting) refuse_deeper_nesting();
    stopped_at[level_] = stopped_;
  }
  StoppedLanes(const StoppedLanes&) = delete;
  StoppedLanes& operator=(const StoppedLanes&) = delete;

  ~StoppedLanes() {
    std::apply([&](auto&... each) { (assign_where(stopped_, each.variable, each.kept), ...); }, variables_);
    if (keeps_stack()) nesting = level_;
  }

  // Lanes that an inner When or Loop has stopped never reach this call, so they go on.
  void stop(const Mask& lanes) {
    const auto keep = [&](auto& kept, const auto& now) { kept = select(stopped_, kept, now); };
    std::apply([&](auto&... each) { (for_each_part(each.kept, each.variable, keep), ...); }, variables_);
    stopped_ = stopped_ || still_running(lanes, level_ + 1);
    if (keeps_stack()) stopped_at[level_] = stopped_;
  }
  bool all_stopped() const { return simd::all_lanes(stopped_); }

 private:
  Mask stopped_;
  std::tuple<KeptVariable<Variables>...> variables_;
  int level_ = 0;
};

}  // namespace detail

//   if (When when{distance < 1, color}) {
//     color = expensive(position);
//   }
template <class... Variables>
class When {
 public:
  explicit When(const Mask& condition, Variables&... changed) : lanes_(!condition, changed...) {}
  explicit operator bool() const { return !lanes_.all_stopped(); }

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

  bool next() { return ++step_ < most_steps_ && !lanes_.all_stopped(); }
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
