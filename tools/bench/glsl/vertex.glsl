uniform mat4 world_to_clip;

void main() {
  position = vec4(mesh_position, 1) * to_world_rows;
  vertex_normal = normal_to_world * mesh_normal;
  vertex_tangent = vec4(vec4(mesh_tangent.xyz, 0) * to_world_rows, mesh_tangent.w * sign(determinant(mat3(to_world_rows))));
  vertex_color = mesh_color;
  uv = vec2(bool(SHEET) && cell_and_flip.y > 0 ? 1 - mesh_uv.x : mesh_uv.x, mesh_uv.y);
  cell = cell_and_flip.x;
#ifdef VERTEX_HOOK
  vertex_hook();
#endif
  gl_Position = world_to_clip * vec4(position, 1);
}
