#if VERTEX
#define VERTEX_HOOK
vec3 on_screen(vec3 direction, vec3 ray) { return safe_normalize(direction - ray * dot(direction, camera_forward)); }

vec4 spread_fin(vec3 ray) {
  vec3 normal = safe_normalize(vertex_normal), beyond = safe_normalize(normal_to_world * mesh_color.xyz);
  float away = dot(normal, ray), beyond_away = dot(beyond, ray);
  bool is_seen = away < -1e-4, is_rim = abs(mesh_color.w) >= 5;
  if (!is_rim && is_seen == (beyond_away < -1e-4)) return vec4(0);

  vec3 square = (beyond * away - normal * beyond_away) * (is_seen ? -1 : 1);
  vec3 across = safe_normalize(square - camera_forward * dot(square, camera_forward));
  vec3 along = on_screen(cross(normal, beyond), ray) * sign(determinant(mat3(to_world_rows)) * mesh_color.w);
  float spoke = abs(mesh_color.w) - (is_rim ? 5 : 2);
  if (is_seen) spoke = 2 - spoke;
  vec2 reach = spoke == 0 ? vec2(1.02, is_rim ? -0.05 : 0) : spoke == 1 ? vec2(0.8, 0.63) : vec2(0.25, 1);
  float slope = is_rim ? clamp(length(cross(normal, ray)) / max(abs(away), 1e-4), 4, 8) : 0;
  return vec4(along * reach.x + across * reach.y, 1 + slope);
}

void vertex_hook() {
  vec3 from_camera = position - camera_position;
  float depth = bool(ORTHOGRAPHIC) ? 1 : abs(dot(from_camera, camera_forward));
  vec3 ray = bool(ORTHOGRAPHIC) ? camera_forward : from_camera / max(depth, 1e-20);
  vec4 move = abs(mesh_color.w) >= 2 ? spread_fin(ray) : vec4(on_screen(vertex_normal, ray), 1);
  float size = u_width * pixel_size, widening = bool(ORTHOGRAPHIC) ? 1 : 1 + move.w * size;
  position += (move.xyz * widening + ray * move.w) * (depth * size);
}
#else
vec4 shade() { return vec4(u_color.rgb, u_color.a * surface_texel(uv).a); }
#endif
