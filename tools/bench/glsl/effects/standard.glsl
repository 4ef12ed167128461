#if !VERTEX
float lamp(vec3 direction, vec3 centre, float sharpness) {
  float cap = saturate((dot(direction, centre) - 1) * sharpness + 1);
  return cap * cap * (3 - 2 * cap);
}

float studio_light(vec3 direction, float roughness) {
  float sharpness = 1 / (roughness * roughness + 0.12);
  float above_horizon = clamp(direction.y * (1.5 * sharpness - 0.4), -1, 1);
  float lamps = lamp(direction, vec3(-0.48, 0.6, 0.64), sharpness) + lamp(direction, vec3(0.8, 0.36, -0.48), sharpness);
  return 0.14 * lamps * sharpness + 0.14 * above_horizon + 0.22;
}

vec3 diffuse, reflectance, n, v;
float roughness, alpha2, facing;

float masking(float cosine) { return sqrt(cosine * cosine * (1 - alpha2) + alpha2); }

vec3 reflect_light(vec3 to_light) {
  vec3 halfway = normalize(to_light + v);
  float cosine = max(dot(n, to_light), 0), aligned = saturate(dot(n, halfway));
  float spread = aligned * aligned * (alpha2 - 1) + 1;
  float highlight = 0.5 * alpha2 / (spread * spread * (cosine * masking(facing) + facing * masking(cosine)));
  float grazing = saturate(1 - dot(v, halfway)), grazing2 = grazing * grazing;
  return mix(diffuse, vec3(highlight), mix(reflectance, vec3(1), grazing2 * grazing2 * grazing)) * cosine;
}

vec3 reflect_studio() {
  float gloss = 1 - roughness;
  float edge = min(gloss * gloss, exp2(-9.28 * facing)) * gloss - 0.0275 * roughness + 0.0425;
  float bias = 1.04 * edge + 0.022 * roughness - 0.04, total = 1 - 0.55 * roughness;
  vec3 mirrored = (reflectance * (total - bias) + bias) * (reflectance * (1 / total - 1) + 1);
  float matte_light = dot(n, vec3(0.02, 0.15, 0.01)) + 0.25;
  float glossy_light = mix(studio_light(2 * facing * n - v, roughness), matte_light, alpha2);
  return mix(diffuse * matte_light, vec3(glossy_light), mirrored);
}

vec3 mapped_normal() {
  vec3 tangent, bitangent;
  tangent_frame(tangent, bitangent);
  vec3 tilt = 2 * SAMPLE(u_normal_map, uv).xyz - 1;
  float scale = bool(BACK_FACES) && !gl_FrontFacing ? -u_normal_scale : u_normal_scale;
  return normalize((tilt.x * tangent + tilt.y * bitangent) * scale + tilt.z * normal());
}

vec4 shade() {
  vec4 base = base_color(uv);
  vec4 finish = SAMPLE(u_metallic_roughness_map, uv);
  float metallic = saturate(u_metallic * finish.b);
  diffuse = base.rgb * (1 - metallic);
  reflectance = mix(vec3(0.04), base.rgb, metallic);
  n = bool(u_normal_map_given) ? mapped_normal() : normal();
  v = view();
  roughness = clamp(u_roughness * finish.g, 0.05, 1);
  alpha2 = roughness * roughness * roughness * roughness;
  facing = max(dot(n, v), 1e-4);

  float occlusion = mix(1, SAMPLE(u_occlusion_map, uv).r, u_occlusion_strength);
  vec3 color = reflect_studio() * occlusion * u_environment_color.rgb * u_environment;
  for (int i = 0; i < light_count; ++i) {
    Light light = lights[i];
    color += reflect_light(towards(light, position)) * attenuation(light, position) * (light.color * light.intensity);
  }
  return vec4(color + SAMPLE(u_emissive_map, uv).rgb * u_emissive.rgb * u_emissive_strength, base.a);
}
#endif
