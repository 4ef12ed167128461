#include "rasterizer/scene/frame_stream.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace kiln {

void FrameStream::run(std::size_t frames, std::size_t pixels_per_frame) const {
  constexpr std::size_t most_pixels_held = 64'000'000;
  const std::size_t threads = tbb::this_task_arena::max_concurrency();
  const std::size_t held = std::clamp<std::size_t>(most_pixels_held / pixels_per_frame, 1, threads + 1);

  // Frames leave in order and at most `held` are under way, so no two of those share a slot.
  struct Slot {
    Image image;
    std::string encoded;
  };
  std::vector<Slot> slots(held);
  std::size_t next = 0;
  const auto draw_step = [&](tbb::flow_control& control) {
    if (next == frames) {
      control.stop();
      return next;
    }
    draw(next, slots[next % held].image);
    return next++;
  };
  const auto encode_step = [&](std::size_t frame) {
    if (encode) slots[frame % held].encoded = encode(slots[frame % held].image);
    return frame;
  };
  const auto write_step = [&](std::size_t frame) {
    write(frame, slots[frame % held].image, slots[frame % held].encoded);
  };
  using tbb::filter_mode;
  tbb::parallel_pipeline(held,
                         tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, draw_step) &
                             tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, encode_step) &
                             tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, write_step));
}

}  // namespace kiln
