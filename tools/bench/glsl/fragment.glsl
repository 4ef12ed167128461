layout(location = 0) out vec4 color;

void main() {
  color = shade();
  if (bool(CUTOUT) && color.a < cutoff) discard;
  if (!bool(BLEND)) color.a = 1;
}
