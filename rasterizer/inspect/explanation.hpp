// Why a pixel has its colour, as reported by the real stages while they draw it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rasterizer/scene/prepared_scene.hpp"

namespace kiln {

// An input of the effect, a WATCH, or a texture fetch.
struct TracedValue {
  Watched::Kind kind = Watched::Kind::watch;
  Watched::Type type = Watched::Type::number;
  std::string name;
  std::string file;  // Empty for an input.
  int line = 0;
  std::vector<float> components;    // Of a fetch: r, g, b and a.
  std::vector<std::int64_t> whole;  // Of an integer: the components, with no rounding.
  vec2 uv;                          // Of a fetch.
  float mip_level = 0;              // Of a fetch.

  bool is_finite() const;
};

enum class Outcome {
  drawn,      // It replaced samples, and is still seen at one or more.
  blended,    // It was mixed with what lay behind it.
  discarded,  // By the effect, or by the cutout's alpha test.
  hidden,     // Something nearer covers all of its samples.
  culled,     // The material does not draw this side of the triangle.
};
std::string_view outcome_name(Outcome outcome);

// What became of a fragment at one of the pixel's samples.
struct SampleFate {
  bool covered = false;
  float distance = 0;   // Along the view axis.
  bool passed = false;  // No opaque surface is in front of it.
  bool written = false;
  vec4 before, after;  // The sample's colour if `written`: linear, and premultiplied by its alpha.
};

// One triangle's part in the pixel. For a hidden or culled one, the values are what its effect would compute.
struct ExplainedFragment {
  DrawNames names;
  std::uint32_t draw = 0;      // An index into DrawList::draws.
  std::uint32_t triangle = 0;  // Its number in the mesh.
  std::size_t subpixel = 0;    // An index into Explanation::subpixels.
  Outcome outcome = Outcome::drawn;
  Alpha alpha = Alpha::opaque;
  std::optional<float> failed_cutoff;  // Set if the alpha test discarded it, and not the effect.
  bool front_facing = true;
  vec3 barycentric;  // At the pixel's centre, which may lie outside the triangle.
  std::vector<SampleFate> samples;
  std::string source_file;          // Of the effect.
  std::vector<TracedValue> values;  // The inputs, then watches and fetches in the order they ran.
  vec4 returned;                    // By the effect.

  // Over the samples that it covers.
  float nearest_distance() const;
  // The first of `values` that is NaN or infinite, or null.
  const TracedValue* first_bad_value() const;
};

// A pixel of the image that the stages drew, which supersampling makes larger than the final one.
struct Subpixel {
  int x = 0, y = 0;
  std::vector<vec4> samples;  // In the end: linear, and premultiplied by alpha. See changes_light().
  Rgba8 color{};
};

// The pixel's part in one pass of the frame.
struct ExplainedPass {
  enum class Kind {
    depth,  // The scene from another view, such as a shadow map.
    step,   // What an effect's prepasses() hook drew.
    scene,  // Explanation::fragments tell of it.
    post,   // A post effect, or the shrinking of a supersampled picture.
  };

  Kind kind = Kind::scene;
  std::string name;
  ivec2 size;
  // For `depth`, where the pass sees the point that the pixel shows, if it does. Otherwise the pixel's own
  // place, or its first subpixel's.
  std::optional<ivec2> pixel;
  std::vector<ExplainedFragment> fragments;  // Of a `step` or a `post`.

  // Of a `depth`, along its view axis.
  float point_distance = 0, nearest_distance = 0;
  std::string nearest_object;  // Blended surfaces aside.
  float through_blended = 1;   // The share of the light that those in front of the point let through.
};

struct Explanation {
  int x = 0, y = 0;  // From the top-left corner.
  int width = 0, height = 0;
  double time = 0;
  Color background;
  float exposure = 1;
  ToneMap tone_map = ToneMap::none;
  std::vector<ExplainedPass> passes;  // In the order of drawing.
  // For each subpixel: those that were written, in the order of drawing; then the rest, nearest first.
  std::vector<ExplainedFragment> fragments;
  std::vector<Subpixel> subpixels;  // Just one, unless the scene is supersampled.
  Rgba8 color{};                    // The bytes in the image.
};

// Throws Error for a pixel outside the image.
Explanation explain_pixel(const PreparedScene& scene, Renderer& renderer, int x, int y,
                          const Moment& moment = {});

// One object, which docs/explain.md describes.
std::string to_json(const Explanation& explanation);

struct TextStyle {
  bool colour = false;      // Swatches and emphasis, for a terminal.
  bool everything = false;  // Every round of a loop, and the values of fragments that are not seen.
};
std::string to_text(const Explanation& explanation, const TextStyle& style = {});

}  // namespace kiln
