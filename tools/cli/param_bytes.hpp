// Reading parameters back out of the bytes of an effect's functor.
#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

#include "rasterizer/core/params.hpp"

namespace kiln::cli {

template <class T>
T read_as(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// Where a parameter's values lie: each item of a list, none for an optional that is not set, or else the one.
inline std::vector<const std::byte*> values_in(const void* owner, const Param& param) {
  const std::byte* member = static_cast<const std::byte*>(owner) + param.offset;
  if (param.shape == ParamShape::optional && !read_as<bool>(member + param.value_size)) return {};
  if (param.shape != ParamShape::list) return {member};
  const auto list = read_as<List<std::byte>>(member);
  std::vector<const std::byte*> items(list.count);
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = list.values + i * param.value_size;
  return items;
}

}  // namespace kiln::cli
