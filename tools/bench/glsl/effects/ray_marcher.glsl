#if !VERTEX
float smooth_min(float a, float b) {
  float h = max(0.4 - abs(a - b), 0) * 2.5;
  return min(a, b) - 0.1 * h * h;
}

float scene(vec3 p) {
  vec3 q = vec3(mod(p.x + 2, 4) - 2, p.y, mod(p.z + 2, 4) - 2);
  float ring = length(vec2(length(q.xz) - 0.9, q.y - 0.8)) - 0.2;
  float ball = length(q - vec3(0, 0.5 + 0.3 * time, 0)) - 0.55;
  return min(smooth_min(ring, ball), p.y + 0.05 * sin(2 * p.x) * sin(2 * p.z));
}

vec4 shade() {
  vec2 screen = (2 * gl_FragCoord.xy - resolution) / resolution.y;
  vec3 origin = vec3(time - 1.5, 3, 6);
  vec3 ray = normalize(vec3(screen.x, screen.y - 0.7, -1.8));

  float t = 0;
  for (int i = 0; i < 80; ++i) {
    float d = scene(origin + t * ray);
    if (d < 0.001 * t || t > 30) break;
    t += d;
  }

  vec3 p = origin + t * ray;
  float here = scene(p);
  vec3 n = normalize(vec3(scene(p + vec3(0.01, 0, 0)), scene(p + vec3(0, 0.01, 0)), scene(p + vec3(0, 0, 0.01))) - here);

  vec3 sun = vec3(0.48, 0.8, 0.36);
  float lit = 1, s = 0.1;
  for (int i = 0; i < 24; ++i) {
    float d = scene(p + s * sun);
    lit = min(lit, 8 * d / s);
    if (lit < 0 || s > 3) break;
    s += max(d, 0.05);
  }

  vec3 albedo = 0.55 + 0.35 * cos(2 * p.y + vec3(0, 2, 4));
  vec3 color = albedo * (0.15 + saturate(lit) * saturate(dot(n, sun)));
  return vec4(mix(color, vec3(0.5, 0.7, 0.9), smoothstep(8, 28, t)), 1);
}
#endif
