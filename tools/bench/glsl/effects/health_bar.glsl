flat VARYING vec2 inside;

#if VERTEX
#define VERTEX_HOOK
void vertex_hook() {
  mat4x3 to_world = transpose(to_world_rows);
  inside = 0.5 - u_border * vec2(length(to_world[1]) / length(to_world[0]), 1);
}
#else
vec4 shade() {
  vec2 point = uv - 0.5;
  vec4 bar = point.x < inside.x * (2 * u_value - 1) ? mix(u_low_color, u_full_color, u_value) : u_empty_color;
  return all(lessThan(abs(point), inside)) ? bar : u_border_color;
}
#endif
