#if VERTEX
#define VERTEX_HOOK
void vertex_hook() {
  vec3 from_camera = position - camera_position;
  float depth = bool(ORTHOGRAPHIC) ? 1 : abs(dot(from_camera, camera_forward));
  vec3 ray = bool(ORTHOGRAPHIC) ? camera_forward : from_camera / max(depth, 1e-20);
  vec3 outwards = safe_normalize(vertex_normal - ray * dot(vertex_normal, camera_forward));
  position += (outwards + ray) * (depth * u_width * pixel_size);
}
#else
vec4 shade() { return vec4(u_color.rgb, u_color.a * surface_texel(uv).a); }
#endif
