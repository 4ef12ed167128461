#include "tools/cli/frame_plan.hpp"

#include <fmt/core.h>

namespace kiln::cli {
namespace {

constexpr int most_views = 3600;

std::pair<int, int> parse_range(const std::string& text) {
  if (text.find_first_not_of("0123456789.") != std::string::npos)
    throw Error("expected A..B, one frame's number, or all");
  const auto range = parse_pair<int>(text.find("..") == std::string::npos ? text + ".." + text : text, "..");
  if (range.first > range.second) throw Error("the first frame comes after the last");
  if (range.second >= most_frames) throw Error(fmt::format("frames' numbers must be below {}", most_frames));
  return range;
}

}  // namespace

Moment FramePlan::moment(int frame) const {
  return {still_time ? *still_time : (first + (frame - first) % times) / fps, (frame - first) / times};
}

void FrameOptions::declare_sequence(Arguments& arguments) {
  const auto frames = [this](const std::string& text) {
    animated = true;
    if (text != "all") range = parse_range(text);
  };
  const auto rate = [this](const std::string& text) {
    parse(text, fps);
    if (*fps <= 0) throw Error("expected a number above 0");
  };
  const auto views = [this](const std::string& text) { turntable = parse_in_range(text, 1, most_views); };
  arguments.handle("--frames", "A..B|all", frames, "An inclusive range; frame k is at k/fps seconds");
  arguments.handle("--fps", "N", rate, "Frames a second; 30 unless the scene says");
  arguments.handle("--turntable", "N", views,
                   "N views around: frames, an APNG, or in one PNG a sprite sheet");
}

void FrameOptions::declare(Arguments& arguments) {
  const auto share = [this](const std::string& text) {
    std::tie(shard, shards) = parse_pair<int>(text, "/");
    if (shard < 0 || shard >= shards) throw Error("I counts from 0, and must be less than N");
  };
  declare_sequence(arguments);
  arguments.handle("--shard", "I/N", share, "Only the frames k, or else the inputs, with k mod N = I");
}

FramePlan FrameOptions::plan(const PreparedScene& scene, std::optional<double> time) const {
  FramePlan plan{.views = std::max(turntable, 1), .fps = fps.value_or(scene.scene().fps)};
  double times = 1;
  if (!animated) {
    plan.still_time = time.value_or(0);
  } else if (range) {
    plan.first = range->first;
    times = range->second - range->first + 1;
  } else {
    // The frame at the very end is left out: in a loop it is the first again.
    constexpr double rounding_slack = 1e-4;
    times = std::max(1.0, std::ceil(scene.duration() * plan.fps - rounding_slack));
  }
  if (times * plan.views > most_frames) {
    throw Error(fmt::format("that is {} frames; the limit is {}", times * plan.views, most_frames));
  }
  plan.times = int(times);
  return plan;
}

}  // namespace kiln::cli
