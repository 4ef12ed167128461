flat VARYING vec4 lamp;  // Its colour and weight.
flat VARYING vec2 shift;
flat VARYING float from_front;

#if VERTEX
#define VERTEX_HOOK
void vertex_hook() {
  mat4x3 to_world = transpose(to_world_rows);
  vec3 right = normalize(to_world[0]), up = normalize(to_world[1]), origin = to_world[3];
  vec3 front = normalize(cross(right, up));
  front *= sign(dot(front, bool(ORTHOGRAPHIC) ? -camera_forward : camera_position - origin));

  vec3 front_direction = vec3(0), back_direction = vec3(0);
  vec4 front_color = vec4(0), back_color = vec4(0);
  for (int i = 0; i < light_count; ++i) {
    Light light = lights[i];
    if (light.type == directional_light) continue;
    float weight = saturate(2 * light.intensity * attenuation(light, origin));
    vec3 direction = towards(light, origin);
    float in_front = dot(direction, front) > 0 ? weight : 0;
    front_direction += in_front * direction;
    front_color += in_front * vec4(light.color, 1);
    back_direction += (weight - in_front) * direction;
    back_color += (weight - in_front) * vec4(light.color, 1);
  }
  if (bool(sun_is_default)) {
    back_direction = -sun().direction + 2 * min(dot(sun().direction, front), 0) * front;
    back_color = vec4(sun().color, 1);
  }
  vec4 sum = front_color.a > 0 ? front_color : back_color;
  vec3 direction = (front_color.a > 0 ? front_direction : back_direction) / max(sum.a, 1e-20);
  lamp = vec4(sum.rgb / max(sum.a, 1e-20), saturate(sum.a));
  shift = clamp(vec2(dot(direction, right), dot(direction, up)) / u_dampener, u_min_offset, u_max_offset);
  from_front = saturate(2 * dot(direction, front));
}
#else
float blurred_alpha(vec2 middle) {
  int taps = u_blur > 0 ? clamp(int(ceil(u_blur)), 2, 8) : 1;
  vec2 spacing = 2 * u_blur / taps / vec2(textureSize(surface_texture, 0));
  float sum = 0;
  for (int row = 0; row < taps; ++row) {
    for (int column = 0; column < taps; ++column) {
      vec2 at = middle + spacing * (vec2(column, row) - (taps - 1) / 2.0);
      sum += surface_texel(at).a * float(min(at.x, at.y) >= 0 && max(at.x, at.y) <= 1);
    }
  }
  return sum / (taps * taps);
}

vec4 shade() {
  vec4 paper = base_color(uv);
  if (bool(CUTOUT) && paper.a < (bool(SMOOTH_EDGES) ? 1e-6 : cutoff)) discard;
  float mask = lamp.a * saturate(1 - blurred_alpha(uv + shift) + from_front);
  float across = saturate(uv.x + (u_gradient_offset - 0.5));
  float gradient = mix(u_gradient_floor, 1, u_gradient_power == 2 ? across * across : pow(across, u_gradient_power));
  vec3 ambient = u_shadow_color.rgb * (1 + (lamp.rgb - 1) * (u_ambient_tint * lamp.a));
  vec3 sunlight = sun_index < 0 || bool(sun_is_default) ? vec3(0) : sun().color * sun().intensity;
  float daylight = saturate(max(sunlight.r, max(sunlight.g, sunlight.b)));
  return vec4(paper.rgb * mix(mix(ambient * gradient, lamp.rgb, mask), sunlight, daylight), paper.a);
}
#endif
