#if !VERTEX
vec3 gradient(float s) {
  vec3 color = u_ramp[0].color.rgb;
  for (int i = 1; i < u_ramp_count; ++i) {
    float start = u_ramp[i - 1].position, width = u_ramp[i].position - start;
    color = mix(color, u_ramp[i].color.rgb, width > 0 ? saturate((s - start) * (1 / width)) : step(start, s));
  }
  return color;
}

float shape(float cosine) {
  float s = saturate((cosine + u_light_wrap) * (1 / (1 + u_light_wrap)) + u_offset);
  if (u_power != 1) s = u_power == 2 ? s * s : pow(s, u_power);
  if (u_bands >= 2) s = min(floor(s * u_bands), u_bands - 1) / (u_bands - 1);
  return u_floor == 0 && u_ceiling == 1 ? s : clamp(s, u_floor, u_ceiling);
}

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

vec3 tinted_by_zones(vec3 light) {
  float lit = luminance(gradient(u_ceiling));
  float darkness = saturate((lit - luminance(light)) / (lit - luminance(gradient(u_floor))));
  for (int i = 0; i < u_zones_count; ++i) {
    zones_item zone = u_zones[i];
    float outside = length(max(abs(position - zone.center) - zone.size / 2, 0));
    light = mix(light, zone.color.rgb, (1 - smoothstep(zone.radius, zone.radius + zone.fade, outside)) * darkness * zone.color.a);
  }
  return light;
}

vec3 highlight(vec4 color, float size, float softness, float from_middle) {
  return color.rgb == vec3(0) ? vec3(0) : (1 - smoothstep(size * (1 - softness), size + 1e-6, from_middle)) * (color.rgb * color.a);
}

vec4 shade() {
  vec3 n = normal();
  vec3 to_sun = -safe_normalize(bool(u_light_direction_given) ? u_light_direction : sun_index < 0 ? vec3(0) : sun().direction);
  float cosine = dot(n, to_sun);
  vec3 light = tinted_by_zones(gradient(shape(cosine)));
  for (int i = 0; i < light_count; ++i) {
    Light other = lights[i];
    if (i != sun_index) light += attenuation(other, position) * saturate(dot(n, towards(other, position))) * (other.color * other.intensity);
  }

  vec4 surface = base_color(uv);
  vec3 color = surface.rgb * light;
  if (cosine > 0) color += highlight(u_specular, u_specular_size, u_specular_softness, distance(n, normalize(view() + to_sun)));
  color += highlight(u_rim, u_rim_size, u_rim_softness, dot(n, view()));
  return vec4(u_flash > 0 ? mix(color, u_flash_color.rgb, u_flash) : color, surface.a);
}
#endif
