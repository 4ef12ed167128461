#if !VERTEX
vec4 shade() {
  vec3 tangent, bitangent;
  tangent_frame(tangent, bitangent);
  vec3 offset = position - u_center;
  float r = length(offset);
  float slope = 0.015 * pi * u_strength * sin(tau * (1 + u_speed * time - u_count * r)) / max(r, 1e-9);
  vec2 q = slope * vec2(dot(offset, tangent), dot(offset, bitangent));
  return base_color(uv - q * inversesqrt(1 + dot(q, q)));
}
#endif
