#include "rasterizer/scene/uniforms.hpp"

#include <cstring>
#include <sstream>

namespace kiln {
namespace {

template <class T>
void store(std::byte* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

template <class T>
const T& value_as(const Setting& setting, const Param& param) {
  if (const T* value = std::get_if<T>(&setting.value)) return *value;
  throw Error(std::string("the setting '") + param.name + "' has the wrong type for its effect");
}

const Param* find_param(const Record& record, std::string_view name) {
  for (const Param& param : record.params) {
    if (param.name == name) return &param;
  }
  return nullptr;
}

void mark_given(std::byte* member, const Param& param) {
  if (param.shape == ParamShape::optional) store(member + param.value_size, true);
}

int choice_index(const Param& param, const std::string& name) {
  const std::vector<std::string> names = choices_of(param);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw unknown_name(param.name, name, names);
  return int(found - names.begin());
}

void write_model_value(std::byte* functor, const Record& record, const NamedValue& named) {
  constexpr ParamType type_of_alternative[] = {ParamType::number, ParamType::color, ParamType::texture};
  const Param* param = find_param(record, named.name);
  if (!param || param->shape == ParamShape::list || param->type != type_of_alternative[named.value.index()])
    return;
  std::visit([&](const auto& value) { store(functor + param->offset, value); }, named.value);
  mark_given(functor + param->offset, *param);
}

}  // namespace

std::vector<std::string> choices_of(const Param& param) {
  std::vector<std::string> names;
  std::istringstream text(param.choices);
  for (std::string name; std::getline(text, name, '|');) names.push_back(name);
  return names;
}

const void* UniformWriter::write(const Record& record, std::span<const NamedValue> values,
                                 const Setting::Items& settings) const {
  std::byte* functor = allocate(record.size);
  std::memcpy(functor, record.defaults, record.size);
  for (const NamedValue& value : values) write_model_value(functor, record, value);
  write_fields(functor, record, settings);
  return functor;
}

std::byte* UniformWriter::allocate(std::size_t size) const {
  constexpr std::size_t widest_alignment = 64;
  return static_cast<std::byte*>(memory.allocate(std::max<std::size_t>(size, 1), widest_alignment));
}

void UniformWriter::write_fields(std::byte* to, const Record& record, const Setting::Items& settings) const {
  for (const Setting& setting : settings) {
    const Param* param = find_param(record, setting.name);
    if (!param) {
      std::vector<std::string> names;
      for (const Param& known : record.params) names.emplace_back(known.name);
      throw unknown_name("setting", setting.name, names);
    }
    std::byte* member = to + param->offset;
    if (param->shape != ParamShape::list) {
      write_value(member, *param, setting);
      mark_given(member, *param);
      continue;
    }
    const auto& items = value_as<Setting::Items>(setting, *param);
    std::byte* values = allocate(items.size() * param->value_size);
    for (std::size_t i = 0; i < items.size(); ++i) {
      std::byte* value = values + i * param->value_size;
      if (param->record) std::memcpy(value, param->record->defaults, param->value_size);
      write_value(value, *param, items[i]);
    }
    List<std::byte> list;
    list.values = values;
    list.count = items.size();
    store(member, list);
  }
}

void UniformWriter::write_value(std::byte* to, const Param& param, const Setting& setting) const {
  const auto number = [&] { return value_as<Animated<double>>(setting, param).at(snapshot.time); };
  const auto pair = [&] { return value_as<Animated<glm::dvec2>>(setting, param).at(snapshot.time); };
  switch (param.type) {
    case ParamType::number:
      return store(to, float(number()));
    case ParamType::integer:
      return store(to, nearest_int(number()));
    case ParamType::boolean:
      return store(to, number() >= 0.5);
    case ParamType::vec2:
      return store(to, vec2(float(pair().x), float(pair().y)));
    case ParamType::ivec2:
      return store(to, ivec2(nearest_int(pair().x), nearest_int(pair().y)));
    case ParamType::vec3:
      return store(to, to_float(snapshot.locate(value_as<Point>(setting, param))));
    case ParamType::color:
      return store(to, value_as<Animated<Color>>(setting, param).at(snapshot.time));
    case ParamType::texture:
      return store(to, texture_for(value_as<Picture>(setting, param), param));
    case ParamType::choice:
      return store(to, choice_index(param, value_as<std::string>(setting, param)));
    case ParamType::text:
      return store(to, value_as<std::string>(setting, param).c_str());
    case ParamType::record:
      return write_fields(to, *param.record, value_as<Setting::Items>(setting, param));
  }
}

}  // namespace kiln
