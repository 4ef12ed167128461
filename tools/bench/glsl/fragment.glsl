layout(location = 0) out vec4 color;

void main() {
  color = shade();
  if (bool(SMOOTH_EDGES)) {
    // llvmpipe keeps sample s where alpha is above s/4.
    color.a = (color.a - cutoff) / max(length(vec2(dFdx(color.a), dFdy(color.a))), 1e-4) + 0.375;
    return;
  }
  if (bool(CUTOUT) && color.a < cutoff) discard;
  if (!bool(BLEND)) color.a = 1;
}
