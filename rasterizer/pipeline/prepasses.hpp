// The passes that a list needs before it can be drawn, and the targets that they go into.
#pragma once

#include "rasterizer/pipeline/pass_drawer.hpp"

namespace kiln {

class Prepasses {
 public:
  using Observer = std::function<void(const Prepass&)>;

  explicit Prepasses(PassDrawer& drawer) : drawer_(drawer) {}

  static bool are_needed_by(const DrawList& list, bool with_shadows);
  // See Renderer::with_prepasses().
  DrawList add_to(DrawList list, bool with_shadows, const Observer& observer);

  // The targets are used again once nothing else holds them.
  std::shared_ptr<Targets> draw(const std::string& name, const DrawList& list, Target wanted);

 private:
  std::shared_ptr<Targets> idle_targets(Target wanted);
  void draw_into(Targets& targets, const std::string& name, const DrawList& list);
  void run_hook(DrawMaterial& material, DrawList& list);

  PassDrawer& drawer_;
  const Observer* observer_ = nullptr;
  std::vector<std::shared_ptr<Targets>> pool_;
};

}  // namespace kiln
