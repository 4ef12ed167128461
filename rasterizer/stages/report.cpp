#include "rasterizer/stages/report.hpp"

#include "rasterizer/shading/watch.hpp"

namespace kiln::stages {

void Reporter::covered(const Packet& packet, std::span<const Float> distances) {
  if (!is_probed(packet)) return;
  BlockReport report = start_report(packet, int(distances.size()));
  for (std::size_t s = 0; s < distances.size(); ++s) simd::store(distances[s], report.distance[s]);
  if (pass_->probe->settings.shade_hidden) {
    shade_for(packet, report);
    const Surface& surface = report.object->surface;
    const Mask fails_cutoff = Mask(surface.alpha == Alpha::cutout) && batch_.colors[0].w < surface.cutoff;
    report.discarded = simd::lane_bits(batch_.fragments[0].discarded || fails_cutoff);
  }
  pass_->probe->on_cover(report);
}

void Reporter::store_components(const Vec4& color, float (&out)[4][lanes]) {
  for (int i = 0; i < 4; ++i) simd::store(color[i], out[i]);
}

BlockReport Reporter::start_report(const Packet& packet, int samples) const {
  BlockReport report{.left = packet.left, .top = packet.top, .draw = pass_->triangles[packet.id].draw};
  report.object = &pass_->draws[report.draw].object;
  report.alpha = pass_->draws[report.draw].alpha;
  const LaneArray ids(packet.lane_ids());
  for (int lane = 0; lane < lanes; ++lane) report.triangle[lane] = pass_->triangles[ids[lane]].primitive;
  for (int s = 0; s < samples; ++s) report.covered[s] = simd::lane_bits(packet.covered.at[s]);
  return report;
}

void Reporter::shade_for(const Packet& packet, BlockReport& report) {
  const Probe::Settings& settings = pass_->probe->settings;
  const DrawState& draw = pass_->draws[report.draw];
  batch_.count = 1;
  batch_.packets[0] = packet;
  batch_.interpolate(*pass_, draw);

  values_.clear();
  batch_.watch_sink = {};
  if (settings.values || settings.inputs != Reads::nothing) {
    const auto add_input = [&](const char* name, const auto& value) {
      values_.push_back(detail::watched(Watched::Kind::input, name, value));
    };
    const Reads inputs = settings.values ? draw.object.reads : settings.inputs;
    for_each_input(batch_.fragments[0], [&](Reads reads, const char* name, const auto& value) {
      if (has_any(inputs, reads)) add_input(name, value);
    });
    add_input("front_facing", batch_.fragments[0].front_facing);
    const auto receive = [](void* self, const Watched& value) {
      static_cast<Reporter*>(self)->values_.push_back(value);
    };
    batch_.watch_sink = {receive, this};
  }
  draw.code->shade(draw.uniforms, batch_);
  report.values = values_;
  store_components(batch_.colors[0], report.color);
}

}  // namespace kiln::stages
