// A scene as plain data: read one with formats/load.hpp or build one in memory, then give it to
// PreparedScene. The members mirror the keys in docs/scene-format.md. Things refer to each other by name.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rasterizer/core/error.hpp"
#include "rasterizer/core/tone_map.hpp"
#include "rasterizer/scene/animated.hpp"
#include "rasterizer/scene/check_settings.hpp"
#include "rasterizer/scene/material.hpp"

namespace kiln {

struct Model;
struct ModelAnimation;

struct ImageSettings {
  static constexpr int most_supersample = 8;
  static constexpr std::size_t most_post = 16;

  int width = 1280;
  int height = 720;
  int samples = 4;
  int supersample = 1;  // Draw this many times as wide and tall, then shrink.
  Animated<Color> background{{0.014443844f, 0.014443844f, 0.029556835f}};  // #202030
  Animated<double> exposure{1};
  ToneMap tone_map = ToneMap::none;
  std::vector<Reference> post;  // Materials that draw the picture again, each from the one before.
};

struct SceneCamera {
  // Without a position the camera is automatic: it looks from `orbit`, and stands back until all is in view.
  std::optional<Point> position;
  std::optional<Point> target;
  Point up{0, 1, 0};
  std::optional<Animated<glm::dvec2>> orbit;  // Azimuth and elevation.
  std::optional<Animated<double>> distance;   // From the target.
  Animated<double> zoom{1};  // Divides the distance to the target, or an orthographic height.
  Reference parent;          // An object in whose space `position` and `target` are.

  std::optional<Animated<double>> fov;  // 45 by default, or 30 if the distance is automatic.
  bool orthographic = false;
  std::optional<Animated<double>> height;  // Of an orthographic view. Automatic unless given.
  std::optional<Animated<double>> near, far;

  Reference from_model;  // The name or number of a model's camera, to use in place of all the above.
  int turntable = 0;     // How many views there are, evenly spaced around the target.
  Place place;           // For messages.
};

struct SceneLight {
  LightType type = LightType::point;
  Point position{0, 0, 0};
  Point direction{0, -1, 0};    // The way the light travels.
  std::optional<Point> target;  // Aims the light from `position`, in place of `direction`.
  Animated<Color> color{{1, 1, 1}};
  Animated<double> intensity{1};
  Animated<double> range{0};  // 0: no limit.
  Animated<double> inner_angle{0}, outer_angle{45};
  bool shadows = false;
  Reference parent;
  Place place;
};

// Copies of an object and its children, spread over a rectangle in XZ that is centred on the object.
struct Crowd {
  enum class Layout { scatter, grid };

  std::uint32_t count = 1;
  Layout layout = Layout::scatter;
  glm::dvec2 area{10, 10};
  std::uint32_t seed = 0;
  glm::dvec2 heading{0, 0};  // Each copy draws a value from each of these three ranges.
  glm::dvec2 scale{1, 1};
  glm::dvec2 speed{1, 1};
  double wander = 0;                 // Copies walk in circles of up to this radius, facing the way they go.
  std::vector<Reference> materials;  // Each copy draws one, in place of the object's.
};

struct SceneObject {
  std::string name;
  // At most one of these three. An object with none is a group, or a marker to follow.
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Model> model;
  bool screen = false;  // A quad that fills the view, behind everything else.

  Reference material;
  std::map<std::string, Reference> materials;  // From the name of a model's material to its replacement.
  std::optional<Reference> animation;          // The model's. By default its first; empty for none.
  double animation_speed = 1;
  double animation_start = 0;  // How far into the model's animation time 0 is.
  bool z_up = false;           // Stand the mesh or model upright, for one that was made with +Z up.

  Point position{0, 0, 0};
  Point rotation{0, 0, 0};  // About X, then Y, then Z.
  Point scale{1, 1, 1};
  Animated<double> visible{1};  // Hidden, with its children, while below a half.
  Reference parent;
  std::optional<Crowd> crowd;
  Place place;
};

struct Scene {
  ImageSettings image;
  SceneCamera camera;
  std::optional<double> duration;  // By default, until the last key.
  double fps = 30;
  std::optional<std::vector<SceneLight>> lights;  // Not given: the models' lights, or else a default rig.
  std::vector<Material> materials;
  std::vector<SceneObject> objects;
  Reference effect;  // If given, every surface is drawn with it, keeping its texture and colour.
  CheckSettings check;
};

// The times of the keys that move objects.
std::vector<double> motion_key_times(const Scene& scene);
// When the last key of any kind comes, models' animations included. 0 for a scene without keys.
double last_key_time(const Scene& scene);

// The animation that an object's model plays, or null. Throws Error for one that the model lacks.
const ModelAnimation* animation_of(const SceneObject& object);

}  // namespace kiln
