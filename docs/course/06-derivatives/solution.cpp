#include <kiln/effect.hpp>
using namespace kiln::glsl;

struct Contours {
  float width = 1.5;

  Vec4 operator()(const Fragment& in) const {
    Float height = 6 * in.position.y;
    Float gap = abs(height - round(height));
    Float change = fwidth(height);
    WATCH(change);
    Float line = 1 - smoothstep(0, width, gap / max(change, 1e-6));
    WATCH(line);

    Vec3 normal = normalize(cross(dFdx(in.position), dFdy(in.position)));
    Vec3 color = pow(0.5 + 0.5 * normal, 2);
    return Vec4(color * (1 - line), 1);
  }
};

KILN_EFFECT(Contours, "contours", "Lines of equal height", PARAM(width, "Of a line, in pixels", 0, 10));
