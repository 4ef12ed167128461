#pragma once

#include <memory>
#include <string>

#include "rasterizer/pipeline/renderer.hpp"
#include "rasterizer/scene/scene.hpp"

namespace kiln {

// Which frame of a scene.
struct Moment {
  double time = 0;
  int view = 0;  // Of a turntable, in the order of a sprite sheet's rows.
};

// What a draw is called in the scene.
struct DrawNames {
  std::string object;  // Its name, or "objects[3]". A crowd's copies share one name.
  std::string part;    // The node of a model or the number of a copy; otherwise empty.
  std::string material;
  std::string effect;
};

// A scene with its names resolved, its textures filtered and its camera framed. A frame is a pure function of
// the moment, and several threads may ask for frames at once.
class PreparedScene {
 public:
  // Throws Error for a scene that makes no sense, such as one with an object that is its own parent.
  PreparedScene(Scene scene, EffectSet effects);
  // For an edited copy of earlier.scene().
  // It is quick, since it shares the effects and the filtered textures.
  PreparedScene(Scene scene, const PreparedScene& earlier);

  const Scene& scene() const;
  const EffectSet& effects() const;
  double duration() const;

  // The list keeps alive what it points to. It is at the image's final size whatever `supersample` says, and
  // has no post effects.
  DrawList draw_list(const Moment& moment = {}) const;
  // Reuses the list's memory.
  void draw_list(const Moment& moment, DrawList& list) const;
  // `draw` is an index into list.draws.
  DrawNames names(const DrawList& list, std::size_t draw) const;
  // Counts from 1 in the order of the objects. A model takes a number for each node that has a mesh, and a
  // crowd one for each copy. It is the same in every frame.
  std::uint32_t id(const DrawList& list, std::size_t draw) const;

  // Replaces `frame` with the passes that make these targets, and reuses its memory. The first pass draws the
  // scene; post effects and the shrinking of a supersampled picture follow. last_to_write() finds each
  // target.
  void passes(const Moment& moment, Target wanted, std::vector<Pass>& frame) const;
  // The finished picture.
  Image render(Renderer& renderer, const Moment& moment = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace kiln
