#include "tools/bench/gl/assets.hpp"

#include <array>
#include <cmath>
#include <span>

#include "rasterizer/core/color.hpp"
#include "rasterizer/image/image.hpp"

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

// A byte for each value that a Texel's channel can have.
std::vector<std::uint8_t> byte_table(bool as_srgb) {
  std::vector<std::uint8_t> table;
  for (int i = 0; i <= Texel::one; ++i) {
    const double value = static_cast<double>(i) / Texel::one;
    table.push_back(static_cast<std::uint8_t>(std::lround(255 * (as_srgb ? linear_to_srgb(value) : value))));
  }
  return table;
}

// Cell after cell, each with its bottom row first.
std::vector<Rgba8> level_bytes(const Texture& texture, int level, bool is_data) {
  static const std::vector<std::uint8_t> plain = byte_table(false), srgb = byte_table(true);
  const std::vector<std::uint8_t>& color = is_data ? plain : srgb;
  const TextureLayout& layout = *texture.layout;
  const auto width = static_cast<std::ptrdiff_t>(layout.width[level]);
  std::vector<Rgba8> bytes;
  for (int cell = 0; cell < layout.columns * layout.rows; ++cell) {
    const Texel* row = layout.first_cell + cell * layout.cell_texels + layout.origin[level];
    for (int y = 0; y < static_cast<int>(layout.height[level]); ++y, row += layout.stride[level]) {
      for (const Texel& t : std::span(row, width))
        bytes.push_back({color[t.r], color[t.g], color[t.b], plain[t.a]});
    }
  }
  return bytes;
}

GLuint upload_texture(const Texture& texture, bool is_data) {
  const TextureLayout& layout = *texture.layout;
  const GLenum target = is_sheet(texture) ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  const GLint format = is_data ? GL_RGBA8 : GL_SRGB8_ALPHA8;
  const int levels = texture.filter == Filter::trilinear ? layout.levels : 1;
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(target, name);
  for (int level = 0; level < levels; ++level) {
    const auto width = static_cast<int>(layout.width[level]), height = static_cast<int>(layout.height[level]);
    const std::vector<Rgba8> bytes = level_bytes(texture, level, is_data);
    if (is_sheet(texture)) {
      glTexImage3D(target, level, format, width, height, layout.columns * layout.rows, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, bytes.data());
    } else {
      glTexImage2D(target, level, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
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
