layout(location = 0) out vec4 color;

void main() {
  color = shade();
  if (bool(SMOOTH_EDGES)) {
    vec2 texel = uv * textureSize(surface_texture, 0).xy, across = dFdx(texel), down = dFdy(texel);
    float minified = saturate(max(dot(across, across), dot(down, down)) - 1);
    float width = mix(length(vec2(dFdx(color.a), dFdy(color.a))), 1, minified);
    // llvmpipe keeps sample s where alpha is above s/4.
    color.a = (color.a - mix(cutoff, 0.5, minified)) / max(width, 1e-4) + 0.375;
    return;
  }
  if (bool(CUTOUT) && color.a < cutoff) discard;
  if (!bool(BLEND)) color.a = 1;
}
