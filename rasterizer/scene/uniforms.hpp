// The one codec between settings and the bytes of an effect's functor, by way of its parameter table.
#pragma once

#include <functional>
#include <memory_resource>

#include "rasterizer/core/param_forms.hpp"
#include "rasterizer/scene/hierarchy.hpp"
#include "rasterizer/scene/model.hpp"

namespace kiln {

// A zero or empty value of the kind that the parameter takes, or that each item of its list takes.
Setting::Value blank_value(const Param& param);

// Number `i` of a number, a vector, a colour or a matrix, in the order in which they are written: row by row.
template <class T>
auto& number_at(T& value, int i) {
  if constexpr (std::is_arithmetic_v<T>) {
    return value;
  } else if constexpr (requires { value[0][0]; }) {
    return value[i % T::length()][i / T::length()];
  } else {
    return value[i];
  }
}

// Calls visit(animated) and returns true if the setting's value is made of numbers.
template <class Value, class Visit>
bool visit_numbers(Value& value, const Visit& visit) {
  return std::visit(
      [&](auto& held) {
        if constexpr (requires { held.keys; }) visit(held);
        return requires { held.keys; };
      },
      value);
}

// The shortest decimal that stands for the float: 0.1, and not 0.10000000149011612.
double as_written(float number);

// The numbers of the value that lies at `bytes`, row by row.
std::vector<double> read_numbers(const std::byte* bytes, const Param& param);
// The value that lies at `bytes`: that of a parameter, or one item of its list.
Setting read_value(const std::byte* bytes, const Param& param);
// The settings that would give this functor. An Optional or a text that is not set has none.
Setting::Items read_settings(const Record& record, const void* functor);
// Null if there is none of that name.
const Setting* find_setting(const Setting::Items& settings, std::string_view name);

struct UniformWriter {
  const Snapshot& snapshot;
  std::function<Texture(const Picture&, const Param&)> texture_for;
  std::pmr::memory_resource& memory;  // Holds the functor and its lists.
  // Applied to every texture, a model's too.
  std::function<Texture(const Texture&)> adjust = std::identity();

  // The defaults, then those of a model's values that fit, then the settings, whose texts must outlive it.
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
