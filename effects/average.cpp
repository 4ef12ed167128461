// Shrinks the material's texture to the picture's size by a whole factor. Supersampling ends with this.
#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Average {
  void prepare(Object& object) { object.reads = Reads::frag_coord; }

  // Each colour counts by its alpha, so that what is transparent leaves no fringe.
  Vec4 operator()(const Fragment& in) const {
    const Texture& large = in.object->surface.texture;
    const int factor = clamp(static_cast<int>(textureSize(large).x / in.resolution.x), 1, 8);
    const IVec2 corner = IVec2(in.frag_coord) * factor;
    Vec4 sum;
    for (int y = 0; y < factor; ++y) {
      for (int x = 0; x < factor; ++x) {
        const Vec4 texel = texelFetch(large, corner + ivec2(x, y));
        sum += Vec4(texel.rgb() * texel.w, texel.w);
      }
    }
    return {sum.rgb() / max(sum.w, 1e-20f), sum.w / (factor * factor)};
  }
};

KILN_EFFECT(Average, "average", "The mean of the texels under each pixel; it shrinks a supersampled picture");
