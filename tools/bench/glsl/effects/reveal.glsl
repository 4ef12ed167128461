#if !VERTEX
vec4 weighted(vec4 color, float share) { return vec4(color.rgb, 1) * (color.a * share); }

vec4 soft_edged() {
  float d = distance(position, u_center);
  float outside = smoothstep(-u_softness / 2, u_softness / 2, d - u_radius);
  float hidden = smoothstep(-u_softness / 2, u_softness / 2, d - (u_radius + u_outline_width));
  vec4 sum = weighted(base_color(uv), 1 - outside) + weighted(u_outline_color, outside - hidden) + weighted(u_hidden_color, hidden);
  return vec4(sum.rgb / max(sum.a, 1e-20), sum.a);
}

vec4 hard_edged() {
  vec3 offset = position - u_center;
  float squared = dot(offset, offset), outer = u_radius + u_outline_width;
  if (bool(BLEND)) return squared < outer * outer ? vec4(1) : u_hidden_color;
  vec4 inside = base_color(uv);
  return squared < u_radius * u_radius ? inside : squared < outer * outer ? u_outline_color : u_hidden_color;
}

vec4 shade() {
  vec4 color = u_softness > 0 ? soft_edged() : hard_edged();
  // A blended surface is drawn twice: its solid part as a cutout, which writes depth, and then the rest.
  if (bool(BLEND) ? color.a > 0.999 : u_hidden_color.a < 1 && color.a <= 0.999) discard;
  return color;
}
#endif
