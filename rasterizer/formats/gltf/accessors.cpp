#include "rasterizer/formats/gltf/accessors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "rasterizer/formats/assets/model_limits.hpp"

namespace kiln::gltf {
namespace {

// Evenly spaced elements that are known to lie inside their buffer.
struct Elements {
  const char* bytes = nullptr;
  std::size_t stride = 0;
  int component_type = 0;
  int components = 1;
  bool normalized = false;
};

template <class Stored, class Number>
void convert_from(const Elements& elements, Range range, Number* out, int out_stride) {
  const bool normalize = elements.normalized && std::is_integral_v<Stored> && std::is_same_v<Number, float>;
  const char* bytes = elements.bytes + range.first * elements.stride;
  for (std::size_t i = 0; i < range.count; ++i, bytes += elements.stride, out += out_stride) {
    for (int c = 0; c < elements.components; ++c) {
      Stored stored;
      std::memcpy(&stored, bytes + c * sizeof(Stored), sizeof(Stored));
      constexpr auto largest = static_cast<float>(std::numeric_limits<Stored>::max());
      out[c] = normalize ? Number(std::max(float(stored) / largest, -1.0f)) : Number(stored);
    }
  }
}

template <class Number>
void convert(const Elements& elements, Range range, Number* out, int out_stride) {
  switch (elements.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return convert_from<std::int8_t>(elements, range, out, out_stride);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return convert_from<std::uint8_t>(elements, range, out, out_stride);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return convert_from<std::int16_t>(elements, range, out, out_stride);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return convert_from<std::uint16_t>(elements, range, out, out_stride);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return convert_from<std::uint32_t>(elements, range, out, out_stride);
    default:
      return convert_from<float>(elements, range, out, out_stride);
  }
}

bool is_unsigned(int type) {
  return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

// Points `shape` at `count` elements of a buffer view.
Elements locate(const Document& document, int accessor, Elements shape, int view, std::size_t offset,
                std::size_t count) {
  const int type = shape.component_type;
  if (type < TINYGLTF_COMPONENT_TYPE_BYTE || type > TINYGLTF_COMPONENT_TYPE_FLOAT ||
      type == TINYGLTF_COMPONENT_TYPE_INT) {
    document.fail("accessors[{}] has the unknown component type {}", accessor, type);
  }
  const std::string_view bytes = document.view(view);
  const std::size_t size = std::size_t(tinygltf::GetComponentSizeInBytes(type)) * shape.components;
  const std::size_t stride = document.file.bufferViews[view].byteStride;
  shape.stride = stride > 0 ? stride : size;
  if (shape.stride < size) document.fail("accessors[{}] has elements longer than their stride", accessor);
  if (offset > bytes.size() || (count > 0 && (count - 1) * shape.stride + size > bytes.size() - offset)) {
    document.fail("accessors[{}] reaches past the {} bytes of bufferViews[{}]", accessor, bytes.size(), view);
  }
  shape.bytes = bytes.data() + offset;
  return shape;
}

Elements shape_of(const tinygltf::Accessor& accessor) {
  return {nullptr, 0, accessor.componentType, tinygltf::GetNumComponentsInType(accessor.type),
          accessor.normalized};
}

Elements dense_elements(const Document& document, int index) {
  const tinygltf::Accessor& accessor = document.file.accessors[index];
  return locate(document, index, shape_of(accessor), accessor.bufferView, accessor.byteOffset,
                accessor.count);
}

template <class Number>
void apply_sparse(const Document& document, int index, Range range, Number* out, int out_stride) {
  const tinygltf::Accessor& accessor = document.file.accessors[index];
  const auto& sparse = accessor.sparse;
  if (!is_unsigned(sparse.indices.componentType)) {
    document.fail("the sparse indices of accessors[{}] are not unsigned integers", index);
  }
  const Elements places = locate(document, index, {nullptr, 0, sparse.indices.componentType},
                                 sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count);
  const Elements values = locate(document, index, shape_of(accessor), sparse.values.bufferView,
                                 sparse.values.byteOffset, sparse.count);
  for (std::size_t i = 0; i < std::size_t(sparse.count); ++i) {
    std::uint32_t place = 0;
    convert(places, {i, 1}, &place, 1);
    if (place >= accessor.count) {
      document.fail("accessors[{}] replaces element {}, but has only {}", index, place, accessor.count);
    }
    const std::size_t slot = place - range.first;
    if (slot < range.count) convert(values, {i, 1}, out + slot * out_stride, out_stride);
  }
}

}  // namespace

Accessors::Accessors(const Document& document)
    : document_(document), bytes_left_(limits::gltf_decoded_bytes(document.buffer_bytes())) {}

std::size_t Accessors::count(int accessor) const {
  return document_.at(document_.file.accessors, accessor, "accessors").count;
}

int Accessors::components(int accessor) const {
  return shape_of(document_.at(document_.file.accessors, accessor, "accessors")).components;
}

Range Accessors::claim(int accessor, Range range, int fewest_components, int most_components) {
  const int found = components(accessor);
  if (found < fewest_components || found > most_components) {
    document_.fail("accessors[{}] has {} components where {} are needed", accessor, found, most_components);
  }
  const std::size_t available = count(accessor);
  if (document_.file.accessors[accessor].bufferView >= 0) {
    dense_elements(document_, accessor);
  } else if (available > document_.buffer_bytes() + 1'000'000) {
    document_.fail("accessors[{}] claims {} elements, but has no bufferView", accessor, available);
  }
  if (range.count == Range::all) range.count = available;
  if (range.first + range.count > available) {
    document_.fail("accessors[{}] has {} elements where {} are needed", accessor, available,
                   range.first + range.count);
  }
  // Sparse values are all looked through, however few are in the range.
  const auto& sparse = document_.file.accessors[accessor].sparse;
  const std::size_t bytes =
      range.count * most_components * sizeof(float) + (sparse.isSparse ? sparse.count : 0);
  if (bytes > bytes_left_) {
    document_.fail("the accessors pass the limit of {} bytes for a file of this size",
                   limits::gltf_decoded_bytes(document_.buffer_bytes()));
  }
  bytes_left_ -= bytes;
  return range;
}

template <class Number>
void Accessors::decode(int index, Range range, Number* out, int out_stride) const {
  const tinygltf::Accessor& accessor = document_.file.accessors[index];
  if (accessor.bufferView >= 0) convert(dense_elements(document_, index), range, out, out_stride);
  if (accessor.sparse.isSparse) apply_sparse(document_, index, range, out, out_stride);
  if constexpr (std::is_same_v<Number, float>) {
    float* end = out + range.count * out_stride;
    const float* bad = std::find_if(out, end, [](float value) { return !std::isfinite(value); });
    if (bad != end) {
      document_.fail("element {} of accessors[{}] is not a finite number",
                     range.first + (bad - out) / out_stride, index);
    }
  }
}
template void Accessors::decode(int, Range, float*, int) const;

std::vector<float> Accessors::read_flat(int accessor) {
  const int width = components(accessor);
  const Range range = claim(accessor, {}, width, width);
  std::vector<float> values(range.count * width);
  decode(accessor, range, values.data(), width);
  return values;
}

std::vector<std::uint32_t> Accessors::read_indices(int accessor) {
  const Range range = claim(accessor, {}, 1, 1);
  if (!is_unsigned(document_.file.accessors[accessor].componentType)) {
    document_.fail("accessors[{}] is used for indices, but does not hold unsigned integers", accessor);
  }
  std::vector<std::uint32_t> indices(range.count);
  decode(accessor, range, indices.data(), 1);
  return indices;
}

}  // namespace kiln::gltf
