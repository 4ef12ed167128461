#if !VERTEX
vec4 shade() {
  float lit = u_casters_count == 0 ? 1 - soft_disc(2 * uv - 1, u_softness) : 1;
  for (int i = 0; i < u_casters_count; ++i) {
    vec3 offset = (position - u_casters[i]) * (1 / u_radius);
    float by_height = saturate(min(1 + offset.y * (u_radius / u_reach), 2 - 2 * offset.y));
    lit *= 1 - soft_disc(offset.xz, u_softness) * by_height * saturate(4 * normal().y);
  }
  if (lit == 1) discard;
  return vec4(u_color.rgb, u_color.a * (1 - lit));
}
#endif
