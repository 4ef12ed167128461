float smooth_min(float a, float b, float k) {
  float h = max(k - abs(a - b), 0.0) / k;
  return min(a, b) - h * h * k / 4.0;
}

float scene(vec3 p) {
  float ball = length(p - vec3(0, 1.05 + 0.3 * cos(2.0 * iTime), 0)) - 0.6;
  float ring = length(vec2(length(p.xz) - 0.9, p.y - 0.35)) - 0.3;
  return min(p.y, smooth_min(ball, ring, 0.6));
}

float march(vec3 origin, vec3 direction) {
  float t = 0.0;
  for (int i = 0; i < 150; i++) {
    float gap = scene(origin + t * direction);
    if (gap < 0.001 || t > 20.0) break;
    t += gap;
  }
  return t;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = (fragCoord - iResolution.xy / 2.0) / iResolution.y;
  vec3 eye = vec3(0, 2, 5), sun = normalize(vec3(-0.7, 0.8, 0.5)), sky = vec3(0.45, 0.6, 0.9);
  vec3 ray = normalize(vec3(uv.x, uv.y - 0.35, -1.5));
  float t = march(eye, ray);
  vec3 color = sky;
  if (t < 20.0) {
    vec3 p = eye + t * ray;
    vec2 e = vec2(0.001, 0);
    vec3 n = normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
    vec3 paint = p.y < 0.01 ? vec3(0.3 + 0.3 * mod(floor(p.x) + floor(p.z), 2.0)) : vec3(0.9, 0.2, 0.06);
    float lit = max(dot(n, sun), 0.0) * step(20.0, march(p + 0.01 * n, sun));
    color = paint * (lit + sky * (0.25 + 0.15 * n.y)) + lit * pow(max(dot(reflect(ray, n), sun), 0.0), 30.0);
    color = mix(color, sky, smoothstep(5.0, 20.0, t));
  }
  fragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1);
}
