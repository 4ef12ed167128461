#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "rasterizer/core/object.hpp"
#include "rasterizer/image/texture_image.hpp"
#include "rasterizer/pipeline/effect.hpp"
#include "rasterizer/pipeline/targets.hpp"
#include "rasterizer/scene/animated.hpp"

namespace kiln {

// The effects that a scene may name, and those that a material gets when it names none.
// effects/builtin.hpp makes the usual set.
struct EffectSet {
  EffectLibrary library;
  std::string lit;
  std::string unlit;    // For a model's material that asks to ignore light.
  std::string average;  // Shrinks a supersampled picture.

  // Throws Error, suggesting the nearest name. An empty reference gives `lit`.
  const Effect& find(const Reference& effect) const;
};

// A target of an earlier pass: "scene", or the name of a material in ImageSettings::post.
struct TargetName {
  std::string pass = "scene";
  Target target = Target::light;
};

// A picture that a material samples. Materials that hold the same image share its mip levels.
struct Picture {
  SharedImage image;                 // A shared_ptr to an Image, an Image16 or a FloatImage.
  Reference name;                    // For messages.
  std::optional<TargetName> target;  // In place of the image.

  explicit operator bool() const { return image || target; }
};

// A value for one of an effect's parameters. Whole numbers and booleans are numbers, a choice is its name,
// a record's items are its named fields, and a list's items are its nameless values. A texture is a Picture,
// or a Texture that the program has filtered and keeps alive.
struct Setting {
  using Items = std::vector<Setting>;
  using Value = std::variant<Animated<double>, Animated<glm::dvec2>, Point, Animated<glm::dvec4>,
                             Animated<glm::dmat4>, Animated<Color>, std::string, Picture, Texture, Items>;

  std::string name;
  Value value;
};

// Which cell of a sprite sheet is shown: `frames` columns from `column` on play in a loop.
struct SheetPlayback {
  Animated<double> row{0}, column{0};
  std::optional<Animated<double>> frames;  // By default, the rest of the row.
  Animated<double> fps{0};
};

// What is left unset comes from the model that the material is put on, or else from the effect.
struct Material {
  std::string name;
  Reference effect;  // Empty: EffectSet::lit.
  Picture texture;
  std::optional<Animated<Color>> color;
  std::optional<Filter> filter;
  std::optional<Wrap> wrap;
  std::optional<Alpha> alpha;
  std::optional<Cull> cull;
  std::optional<Animated<double>> cutoff;
  bool flat = false;
  std::optional<bool> smooth;
  bool affine = false;
  std::optional<bool> casts_shadows;
  int anisotropy = 1;
  ivec2 cells{1, 1};  // The columns and rows of a sprite sheet.
  SheetPlayback playback;
  Billboard billboard = Billboard::none;
  Animated<double> snap{0}, wobble{0}, wobble_size{1}, wobble_speed{1};  // See VertexTricks.
  Animated<glm::dvec2> uv_scale{{1, 1}};
  Animated<glm::dvec2> uv_offset{{0, 0}};
  std::vector<Setting> settings;
  Reference next_pass;  // Another material, with which the same surfaces are drawn again.
};

}  // namespace kiln
