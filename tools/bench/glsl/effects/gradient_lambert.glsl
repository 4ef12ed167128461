#if !VERTEX
vec4 shade() {
  float s = saturate((u_light_wrap - dot(normal(), lights[sun_index].direction)) / (1 + u_light_wrap));
  vec3 light = u_ramp[0].color.rgb;
  for (int i = 1; i < u_ramp_count; ++i) {
    light = mix(light, u_ramp[i].color.rgb, saturate((s - u_ramp[i - 1].position) / (u_ramp[i].position - u_ramp[i - 1].position)));
  }
  return base_color(uv) * vec4(light, 1);
}
#endif
