// A shader is this file, the declarations made by gl/declarations.cpp, common.glsl, an effect, and then
// vertex.glsl or fragment.glsl.

const float pi = 3.14159265, tau = 2 * pi;
const int directional_light = 0, point_light = 1, spot_light = 2;

struct Light {
  int type;
  vec3 position, direction, color;
  float intensity, range, cos_inner, cos_outer;
};
