// Which frames --time, --frames, --fps and --turntable ask for.
#pragma once

#include "rasterizer/scene/prepared_scene.hpp"
#include "tools/cli/command.hpp"

namespace kiln::cli {

inline constexpr int most_frames = 10'000'000;

// Every one of `times` moments, seen from each of `views` sides in turn.
struct FramePlan {
  int first = 0;  // The number of the first frame.
  int times = 1;
  int views = 1;
  double fps = 30;
  std::optional<double> still_time;  // In place of frame k being at k / fps.

  int count() const { return times * views; }
  Moment moment(int frame) const;
};

struct FrameOptions {
  bool animated = false;
  std::optional<std::pair<int, int>> range;  // Not given for "all".
  std::optional<double> fps;
  int turntable = 0;
  int shard = 0, shards = 1;

  void declare(Arguments& arguments);
  // All but --shard.
  void declare_sequence(Arguments& arguments);
  // Throws Error for more frames than the limit.
  FramePlan plan(const PreparedScene& scene, std::optional<double> time) const;
};

}  // namespace kiln::cli
