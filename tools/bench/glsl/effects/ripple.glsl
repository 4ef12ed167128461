#if !VERTEX
vec3 tangent, bitangent;

float slope_over_r(float r, float cycles) { return 0.015 * pi * u_strength * sin(tau * (cycles - u_count * r)) / max(r, 1e-20); }

vec2 rings(vec3 middle, float age) {
  vec3 offset = position - middle;
  float r = length(offset);
  float slope = slope_over_r(r, fract(u_speed * time));
  if (u_wavefront > 0) slope *= saturate((u_wavefront * age - r) * u_count);
  if (u_falloff > 0) slope *= saturate(1 - r / u_falloff);
  return slope * vec2(dot(offset, tangent), dot(offset, bitangent));
}

vec4 shade() {
  tangent_frame(tangent, bitangent);
  vec2 q = bool(u_hits_given) ? vec2(0) : rings(u_center, time);
  for (int i = 0; i < u_hits_count; ++i) {
    float age = time - u_hits[i].time;
    q += step(0, age) * saturate(1 - age / u_fade) * rings(u_hits[i].center, age);
  }
  vec2 shift = -q * inversesqrt(1 + dot(q, q));
  vec4 color = base_color(uv + shift);
  if (u_shine != 0) color.rgb *= max(1 + 20 * u_shine * dot(shift, vec2(-0.6, 0.8)), 0);
  return color;
}
#endif
