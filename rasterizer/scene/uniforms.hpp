// Settings to the bytes of an effect's functor, by way of its parameter table.
#pragma once

#include <functional>
#include <memory_resource>

#include "rasterizer/scene/hierarchy.hpp"
#include "rasterizer/scene/model.hpp"

namespace kiln {

// Null if there is none of that name.
const Param* find_param(const Record& record, std::string_view name);
// The names that a parameter of type `choice` takes, in the order of their values.
std::vector<std::string> choices_of(const Param& param);

struct UniformWriter {
  const Snapshot& snapshot;
  std::function<Texture(const Picture&, const Param&)> texture_for;
  std::pmr::memory_resource& memory;  // Holds the functor and its lists.
  // Applied to every texture, a model's too.
  std::function<Texture(const Texture&)> adjust = std::identity();

  // The defaults, then those of a model's values that fit, then the settings.
  // Throws Error for a setting that the record lacks, or that has the wrong type.
  const void* write(const Record& record, std::span<const NamedValue> values,
                    const Setting::Items& settings) const;

 private:
  void write_model_value(std::byte* functor, const Record& record, const NamedValue& named) const;
  void write_fields(std::byte* to, const Record& record, const Setting::Items& settings) const;
  void write_value(std::byte* to, const Param& param, const Setting& setting) const;
  std::byte* allocate(std::size_t size) const;
};

}  // namespace kiln
