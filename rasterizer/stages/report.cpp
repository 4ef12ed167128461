#include "rasterizer/stages/report.hpp"

#include "rasterizer/shading/watch.hpp"
#include "rasterizer/stages/interpolate.hpp"

namespace kiln::stages {

BlockReport start_report(const Frame& frame, const TileArea& tile, int block, const Int& ids,
                         std::span<const Mask> covered) {
  const LaneArray id_of(ids);
  BlockReport report{
      .left = tile.left_of(block), .top = tile.top_of(block), .draw = frame.triangles[id_of[0]].draw};
  report.object = &frame.draws[report.draw].object;
  report.pass = frame.draws[report.draw].pass;
  for (int lane = 0; lane < lanes; ++lane) report.triangle[lane] = frame.triangles[id_of[lane]].primitive;
  for (std::size_t s = 0; s < covered.size(); ++s) report.covered[s] = simd::lane_bits(covered[s]);
  return report;
}

WatchSink WatchCollector::start(const Fragment& in, Reads inputs) {
  values_.clear();
  const auto add = [&](const char* name, const auto& value) {
    values_.push_back(detail::watched(Watched::Kind::input, name, value));
  };
  for_each_input(in, [&](Reads reads, const char* name, const auto& value) {
    if (has_any(inputs, reads)) add(name, value);
  });
  add("front_facing", in.front_facing);
  const auto receive = [](void* self, const Watched& value) {
    static_cast<WatchCollector*>(self)->values_.push_back(value);
  };
  return {receive, this};
}

}  // namespace kiln::stages
