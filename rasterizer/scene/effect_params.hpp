// Materials from the structs that kiln_add_effects() writes. Each effect has one, with its parameters as
// members.
#pragma once

#include <optional>
#include <tuple>

#include "rasterizer/core/param_forms.hpp"
#include "rasterizer/pipeline/draw_list.hpp"
#include "rasterizer/scene/material.hpp"

namespace kiln {

using PictureOrTexture = std::variant<Picture, Texture>;

// Which effect a struct of parameters is for.
struct LinkedEffect {
  const EffectCode* (*module)(Variant);
  const char* name;

  Effect find() const;
};

template <class Params>
concept EffectParams = std::is_same_v<decltype(Params::kiln_effect), const LinkedEffect>;

namespace detail {

template <class T>
Setting::Value setting_value(const T& value, const Param& param);

template <class T>
void add_setting(Setting::Items& settings, const T& member, const Param& param) {
  if constexpr (!requires { member.has_value(); }) {
    settings.push_back({param.name, setting_value(member, param)});
  } else if (member) {
    add_setting(settings, *member, param);
  }
}

// The members are in the order of the record's table.
template <class Params>
Setting::Items settings_of(const Params& params, const Record& record) {
  Setting::Items settings;
  [[maybe_unused]] auto param = record.params.begin();
  std::apply([&](const auto&... member) { (add_setting(settings, member, *param++), ...); },
             params.kiln_members());
  return settings;
}

template <class T>
Setting::Value setting_value(const T& value, const Param& param) {
  if constexpr (std::is_enum_v<T>) {
    return choices_of(param).at(std::size_t(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return double(value);
  } else if constexpr (AnyVector<T> && !std::is_same_v<T, Color>) {
    glm::vec<T::components, double> numbers;
    for (int i = 0; i < T::components; ++i) numbers[i] = value[i];
    return numbers;
  } else if constexpr (std::is_same_v<T, PictureOrTexture>) {
    return std::visit([](const auto& held) { return Setting::Value(held); }, value);
  } else if constexpr (requires { value.kiln_members(); }) {
    return settings_of(value, *param.record);
  } else if constexpr (requires { value.get_allocator(); } && !std::is_same_v<T, std::string>) {
    Setting::Items items;
    for (const typename T::value_type& item : value) add_setting(items, item, param);
    return items;
  } else {
    return value;
  }
}

std::uint32_t add_material(DrawList& list, Effect effect, Setting::Items settings);

}  // namespace detail

// A material for a Scene, whose EffectSet must hold the effect.
template <EffectParams Params>
Material make_material(std::string name, const Params& params) {
  Material material;
  material.name = std::move(name);
  material.effect = Params::kiln_effect.name;
  material.settings = detail::settings_of(params, Params::kiln_effect.find().info().uniforms);
  return material;
}

// Adds a material with the effect's default surface, and returns its index for Draw::material.
// A Picture is filtered in each call; a Texture from a MipChain is not. Throws Error if the effect's check
// fails.
template <EffectParams Params>
std::uint32_t add_material(DrawList& list, const Params& params) {
  const Effect effect = Params::kiln_effect.find();
  return detail::add_material(list, effect, detail::settings_of(params, effect.info().uniforms));
}

}  // namespace kiln
