void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 c = 2.4 * (fragCoord - iResolution.xy / 2.0) / iResolution.y - vec2(0.6, 0);
  vec2 z = vec2(0);
  float n = 0.0;
  for (int i = 0; i < 200; i++) {
    if (dot(z, z) > 256.0) break;
    z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    n += 1.0;
  }
  float smooth_n = n - log2(log2(dot(z, z))) + 4.0;
  vec3 color = 0.5 + 0.5 * cos(3.0 + 0.15 * smooth_n + vec3(0, 0.6, 1));
  fragColor = vec4(n < 200.0 ? pow(color * color, vec3(1.0 / 2.2)) : vec3(0), 1);
}
