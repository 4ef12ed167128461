layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_color;
layout(location = 4) in vec4 mesh_tangent;
layout(location = 8) in mat3 normal_to_world;
layout(location = 11) in vec2 cell_and_flip;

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
