#include "rasterizer/pipeline/renderer.hpp"

#include <stdexcept>

#include "rasterizer/core/default_arithmetic.hpp"
#include "rasterizer/pipeline/prepasses.hpp"

namespace kiln {

struct Renderer::State {
  explicit State(const RenderOptions& options) : drawer(options) {}

  void draw(const DrawList& list, Targets& targets, Probe* probe) {
    const DefaultArithmetic arithmetic;
    // Shadows change no depth, normal or id.
    const bool with_shadows = targets.wants(Target::color | Target::light);
    if (!Prepasses::are_needed_by(list, with_shadows)) return drawer.draw(list, targets, probe);
    drawer.draw(prepasses.add_to(list, with_shadows, {}), targets, probe);
  }

  PassDrawer drawer;
  Prepasses prepasses{drawer};
};

Renderer::Renderer(const RenderOptions& options) : state_(std::make_unique<State>(options)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

void Renderer::render(std::span<Pass> frame) {
  state_->drawer.stats = {};
  for (Pass& pass : frame) state_->draw(pass.list, pass.targets, nullptr);
}

void Renderer::render(const DrawList& list, Targets& targets, Probe* probe) {
  state_->drawer.stats = {};
  state_->draw(list, targets, probe);
}

void Renderer::render(const DrawList& list, Image& image, Probe* probe) {
  Targets targets(Target::color);
  targets.color = std::exchange(image, {});
  render(list, targets, probe);
  image = std::move(targets.color);
}

Image Renderer::render(const DrawList& list) {
  Image image;
  render(list, image);
  return image;
}

DrawList Renderer::with_prepasses(const DrawList& list, const std::function<void(const Prepass&)>& on_drawn) {
  const DefaultArithmetic arithmetic;
  return state_->prepasses.add_to(list, true, on_drawn);
}

const FrameStats& Renderer::stats() const { return state_->drawer.stats; }

FrameStats& FrameStats::operator+=(const FrameStats& more) {
  triangles += more.triangles;
  binned_triangles += more.binned_triangles;
  fragments += more.fragments;
  geometry_seconds += more.geometry_seconds;
  tile_seconds += more.tile_seconds;
  serial_seconds += more.serial_seconds;
  return *this;
}

Pass& last_to_write(std::span<Pass> frame, Target target) {
  for (auto pass = frame.rbegin(); pass != frame.rend(); ++pass) {
    if (pass->targets.wants(target)) return *pass;
  }
  throw std::invalid_argument("no pass of the frame writes that target");
}

}  // namespace kiln
