// What kiln's shader library gives an effect. The linker drops the varyings that an effect does not read.

#if VERTEX
#define VARYING out
#else
#define VARYING in
#endif

VARYING vec3 position;
VARYING vec3 vertex_normal;
VARYING vec4 vertex_tangent;
VARYING vec4 vertex_color;
flat VARYING float cell;
#if AFFINE
noperspective
#endif
VARYING vec2 uv;

#if VERTEX
layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_color;
layout(location = 4) in vec4 mesh_tangent;
layout(location = 5) in mat3x4 to_world_rows;
layout(location = 8) in mat3 normal_to_world;
layout(location = 11) in vec2 cell_and_flip;
#endif

float saturate(float x) { return clamp(x, 0, 1); }
vec3 safe_normalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

Light sun() { return lights[max(sun_index, 0)]; }

vec3 towards(Light light, vec3 point) {
  return light.type == directional_light ? -light.direction : normalize(light.position - point);
}

float attenuation(Light light, vec3 point) {
  if (light.type == directional_light) return 1;
  vec3 offset = light.position - point;
  float squared = dot(offset, offset);
  float reach = light.range > 0 ? squared / (light.range * light.range) : 0;
  float fade = saturate(1 - reach * reach);
  if (light.type == spot_light) {
    float cosine = -dot(towards(light, point), light.direction);
    fade *= saturate((cosine - light.cos_outer) / max(light.cos_inner - light.cos_outer, 1e-6));
  }
  return fade * fade / squared;
}

float soft_disc(vec2 point, float softness) { return 1 - smoothstep(1 - softness, 1.000001, length(point)); }

#if !VERTEX
vec3 view() { return bool(ORTHOGRAPHIC) ? -camera_forward : normalize(camera_position - position); }

vec3 normal() {
  if (bool(FLAT)) return normalize(cross(dFdx(position), dFdy(position)));
  return normalize(bool(BACK_FACES) && !gl_FrontFacing ? -vertex_normal : vertex_normal);
}

// The directions of growing u and v.
void tangent_frame(out vec3 tangent, out vec3 bitangent) {
#if TANGENTS
  tangent = normalize(vertex_tangent.xyz);
  bitangent = cross(normalize(vertex_normal), tangent) * vertex_tangent.w;
#else
  vec2 dx = dFdx(uv), dy = dFdy(uv);
  float side = sign(dx.x * dy.y - dx.y * dy.x);
  tangent = side * safe_normalize(dFdx(position) * dy.y - dFdy(position) * dx.y);
  bitangent = side * safe_normalize(dFdy(position) * dx.x - dFdx(position) * dy.x);
#endif
}

#define SAMPLE(name, at) (bool(name##_given) ? texture(name, name##_mapping * vec3(at, 1)) : vec4(1))

vec4 surface_texel(vec2 at) {
#if SHEET
  return texture(surface_texture, vec3(surface_texture_mapping * vec3(at, 1), cell));
#else
  return SAMPLE(surface_texture, at);
#endif
}

vec4 base_color(vec2 at) { return surface_texel(at) * surface_color * (bool(COLORS) ? vertex_color : vec4(1)); }
#endif
