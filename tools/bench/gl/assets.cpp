#include "tools/bench/gl/assets.hpp"

#include <array>
#include <vector>

namespace kiln::bench {
namespace {

GLuint static_buffer(const void* data, std::size_t bytes) {
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), data, 0);
  return buffer;
}

// The locations are those in glsl/vertex.glsl.
GLuint upload_mesh(const MeshArrays& mesh, GLuint instances) {
  GLuint array = 0, location = 0;
  glCreateVertexArrays(1, &array);
  const auto attach = [&](GLuint buffer, std::size_t offset, GLsizei stride, int components, GLuint divisor) {
    glVertexArrayVertexBuffer(array, location, buffer, static_cast<GLintptr>(offset), stride);
    glVertexArrayAttribFormat(array, location, components, GL_FLOAT, GL_FALSE, 0);
    glVertexArrayBindingDivisor(array, location, divisor);
    glEnableVertexArrayAttrib(array, location);
  };
  const auto per_vertex = [&]<class T>(const T* values) {
    if (values) attach(static_buffer(values, sizeof(T) * mesh.vertex_count), 0, sizeof(T), T::components, 0);
    ++location;
  };
  const Instance example;
  const auto per_instance = [&]<class T>(const T& member) {
    const auto offset = reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&example);
    attach(instances, offset, sizeof(Instance), components_of<T>, 1);
    ++location;
  };

  per_vertex(mesh.positions);
  per_vertex(mesh.normals);
  per_vertex(mesh.uvs);
  per_vertex(mesh.colors);
  per_vertex(mesh.tangents);
  for (const vec4& row : example.to_world) per_instance(row);
  for (const vec3& column : example.normal_to_world) per_instance(column);
  per_instance(example.cell_and_flip);
  glVertexArrayElementBuffer(array,
                             static_buffer(mesh.indices, 3 * sizeof(std::uint32_t) * mesh.triangle_count));
  return array;
}

// Cell after cell, each with its bottom row first and without its border.
std::vector<Texel> level_texels(const TextureLayout& layout, int level) {
  std::vector<Texel> texels;
  for (int cell = 0; cell < layout.columns * layout.rows; ++cell) {
    const Texel* row = layout.texels + cell * layout.cell_texels + layout.origin[level];
    for (int y = 0; y < static_cast<int>(layout.height[level]); ++y, row += layout.stride[level]) {
      texels.insert(texels.end(), row, row + static_cast<int>(layout.width[level]));
    }
  }
  return texels;
}

GLuint upload_texture(const Texture& texture, bool is_data) {
  const TextureLayout& layout = *texture.layout;
  const GLenum target = is_sheet(texture) ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  // llvmpipe reads 16-bit linear colours, which is what kiln keeps too, a little faster than 8-bit sRGB.
  const GLint format = is_data ? GL_RGBA8 : GL_RGBA16;
  const int levels = texture.filter == Filter::trilinear ? layout.levels : 1;
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(target, name);
  for (int level = 0; level < levels; ++level) {
    const auto width = static_cast<int>(layout.width[level]), height = static_cast<int>(layout.height[level]);
    const std::vector<Texel> texels = level_texels(layout, level);
    if (is_sheet(texture)) {
      glTexImage3D(target, level, format, width, height, layout.columns * layout.rows, 0, GL_RGBA, GL_SHORT,
                   texels.data());
    } else {
      glTexImage2D(target, level, format, width, height, 0, GL_RGBA, GL_SHORT, texels.data());
    }
  }

  constexpr std::array filters{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  constexpr std::array wraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, levels - 1);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filters.at(static_cast<int>(texture.filter)));
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, texture.filter == Filter::nearest ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, wraps.at(static_cast<int>(layout.wrap_u)));
  glTexParameteri(target, GL_TEXTURE_WRAP_T, wraps.at(static_cast<int>(layout.wrap_v)));
  glTexParameteri(target, GL_TEXTURE_MAX_ANISOTROPY, texture.anisotropy);
  return name;
}

}  // namespace

Assets::Assets() { glCreateBuffers(1, &instances_); }

GLuint Assets::vertex_array(const MeshArrays& mesh) {
  GLuint& array = vertex_arrays_[&mesh];
  if (array == 0) array = upload_mesh(mesh, instances_);
  return array;
}

GLuint Assets::texture(const Texture& texture, bool is_data) {
  GLuint& name = textures_[texture.layout];
  if (name == 0) name = upload_texture(texture, is_data);
  return name;
}

}  // namespace kiln::bench
