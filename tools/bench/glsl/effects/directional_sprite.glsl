#if !VERTEX
vec4 shade() { return base_color(uv); }
#endif
