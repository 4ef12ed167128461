// A post effect: light that is brighter than a threshold spills into its surroundings, as it does in a lens.
//
// A wide blur would take thousands of fetches. So the bright part is halved again and again, and then grown
// back to the full size, taking in each smaller picture on the way. Their sum has a sharp core and a long,
// soft tail.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Bloom {
  static constexpr SurfaceDefaults defaults{.filter = Filter::linear};
  static constexpr int most_halvings = 14;

  float threshold = 1;
  float strength = 0.5f;
  float radius = 0.08f;

  // One functor draws every step, and these say which.
  enum class Step { pick, halve, grow, add };
  Step step = Step::add;
  Texture source, wider;
  float source_share = 0;

  void prepasses(const Passes<Bloom>& passes) {
    if (!passes.surface.texture || strength == 0) return;
    // The last picture's pixels are about as large as the radius. It fades in, so that the radius can move.
    const vec2 full_size = passes.world.resolution;
    const float halvings = clamp(log2(radius * full_size.y), 1.0f, float{most_halvings});
    const int count = static_cast<int>(ceil(halvings));

    Texture halves[most_halvings];
    ivec2 size(full_size);
    Bloom next = *this;
    for (int i = 0; i < count; ++i) {
      next.step = i == 0 ? Step::pick : Step::halve;
      next.source = i == 0 ? passes.surface.texture : halves[i - 1];
      size = (size + 1) / 2;
      halves[i] = passes.draw(i == 0 ? "pick" : "halve", next, size);
    }

    // Finer pictures count for less and less, so the look hardly depends on how many the resolution gives.
    const auto share_of = [&](int i) { return pow(0.7f, count - 1 - i) * min(halvings - float(i), 1.0f); };
    wider = halves[count - 1];
    float total = share_of(count - 1);
    for (int i = count - 2; i >= 0; --i) {
      next.step = Step::grow;
      next.source = halves[i];
      next.wider = wider;
      next.source_share = share_of(i) / (total + share_of(i));
      total += share_of(i);
      wider = passes.draw("grow", next, ivec2(textureSize(halves[i])));
    }
  }

  void prepare(Object& object) { object.reads = surface_reads(object) | Reads::uv; }

  // The mean of four bilinear fetches, each `reach` texels across and down from the pixel.
  template <class Light>
  static Vec3 blurred(const Texture& picture, const Vec2& uv, float reach, Light light_of) {
    const vec2 offset = reach / textureSize(picture);
    Vec3 sum;
    for (const vec2& way : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)})
      sum += light_of(textureLod(picture, uv + offset * way, 0));
    return sum / 4;
  }

  // What is above the threshold, in its own hue.
  Vec3 excess(const Vec4& texel) const {
    const Vec3 light = texel.rgb() * texel.w;
    const Float peak = max(max(light.x, light.y), light.z);
    return light * (max(peak - threshold, 0) / max(peak, 1e-20f));
  }

  Vec4 operator()(const Fragment& in) const {
    const auto plain = [](const Vec4& texel) { return texel.rgb(); };
    if (step == Step::pick)
      return {blurred(source, in.uv, 0.5f, [&](const Vec4& texel) { return excess(texel); }), 1};
    if (step == Step::halve) return {blurred(source, in.uv, 0.75f, plain), 1};
    if (step == Step::grow)
      return {mix(blurred(wider, in.uv, 0.5f, plain), textureLod(source, in.uv, 0).rgb(), source_share), 1};

    const Vec4 picture = surface_color(in);
    if (!wider) return picture;
    const Vec3 glow = strength * textureLod(wider, in.uv, 0).rgb();
    WATCH(glow);
    // Over a transparent background the glow needs an alpha of its own to be seen.
    const Float alpha = picture.w + (1 - picture.w) * saturate(max(max(glow.x, glow.y), glow.z));
    return {(picture.rgb() * picture.w + glow) / max(alpha, 1e-20f), alpha};
  }
};

KILN_EFFECT(Bloom, "bloom", "A glow around bright light; name its material in the image's `post`",
            PARAM(threshold, "Only light above this spreads; 1 is white at an exposure of 1", 0),
            PARAM(strength, "The share of that light that is added as a glow", 0, 100),
            PARAM(radius, "How far the glow reaches, as a share of the picture's height", 0.001f, 1));
