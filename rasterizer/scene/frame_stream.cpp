#include "rasterizer/scene/frame_stream.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace kiln {

std::size_t FrameSteps::slots_for(std::size_t bytes_per_frame) {
  constexpr std::size_t most_bytes_held = 256'000'000;
  const std::size_t threads = tbb::this_task_arena::max_concurrency();
  return std::clamp<std::size_t>(most_bytes_held / bytes_per_frame, 1, threads + 1);
}

// Frames leave in order and at most `slots` are under way, so their numbers modulo that differ.
void FrameSteps::run(std::size_t frames, std::size_t slots) const {
  std::size_t next = 0;
  const auto draw_step = [&](tbb::flow_control& control) {
    if (next == frames) {
      control.stop();
      return next;
    }
    draw(next, next % slots);
    return next++;
  };
  const auto encode_step = [&](std::size_t frame) {
    encode(frame, frame % slots);
    return frame;
  };
  const auto write_step = [&](std::size_t frame) { write(frame, frame % slots); };
  using tbb::filter_mode;
  tbb::parallel_pipeline(slots,
                         tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, draw_step) &
                             tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, encode_step) &
                             tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, write_step));
}

void FrameStream::run(std::size_t frames, std::size_t pixels_per_frame) const {
  const std::size_t slots = FrameSteps::slots_for(pixels_per_frame * sizeof(Rgba8));
  std::vector<Image> images(slots);
  std::vector<std::string> encoded(slots);
  FrameSteps steps;
  steps.draw = [&](std::size_t frame, std::size_t slot) { draw(frame, images[slot]); };
  steps.encode = [&](std::size_t, std::size_t slot) { encoded[slot] = encode ? encode(images[slot]) : ""; };
  steps.write = [&](std::size_t frame, std::size_t slot) { write(frame, images[slot], encoded[slot]); };
  steps.run(frames, slots);
}

}  // namespace kiln
