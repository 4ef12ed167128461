#include "rasterizer/scene/uniforms.hpp"

#include <charconv>
#include <cstring>

namespace kiln {
namespace {

template <class T>
void store(std::byte* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

template <class T>
T load(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// Where number `i` lies in a value. A matrix is written row by row, and stored column by column.
std::size_t offset_of_number(const ParamForm& form, int i) {
  static_assert(sizeof(int) == sizeof(float));
  return sizeof(float) * (i % form.columns * form.rows + i / form.columns);
}

template <class T>
void write_numbers(std::byte* to, const ParamForm& form, const T& value) {
  for (int i = 0; i < form.count(); ++i) {
    const double number = number_at(value, i);
    std::byte* place = to + offset_of_number(form, i);
    if (form.scalar == Scalar::real) store(place, float(number));
    if (form.scalar == Scalar::whole) store(place, nearest_int(number));
    if (form.scalar == Scalar::boolean) store(place, number >= 0.5);
  }
}

void require_kind(const Setting& setting, const Setting::Value& kind, const Param& param) {
  if (setting.value.index() == kind.index()) return;
  throw Error(std::string("the setting '") + param.name + "' has the wrong type for its effect");
}

void mark_given(std::byte* member, const Param& param) {
  if (param.shape == ParamShape::optional) store(member + param.value_size, true);
}

bool is_given(const std::byte* member, const Param& param) {
  if (param.shape == ParamShape::optional && !load<bool>(member + param.value_size)) return false;
  return param.type != ParamType::text || load<const char*>(member);
}

}  // namespace

Setting::Value blank_value(const Param& param) {
  switch (param.type) {
    case ParamType::number:
    case ParamType::integer:
    case ParamType::boolean:
      return Animated<double>();
    case ParamType::vec2:
    case ParamType::ivec2:
      return Animated<glm::dvec2>();
    case ParamType::vec3:
      return Point();
    case ParamType::vec4:
      return Animated<glm::dvec4>();
    case ParamType::mat4:
      return Animated<glm::dmat4>();
    case ParamType::color:
      return Animated<Color>();
    case ParamType::texture:
      return Picture();
    case ParamType::choice:
    case ParamType::text:
      return std::string();
    case ParamType::record:
      break;
  }
  return Setting::Items();
}

double as_written(float number) {
  char text[32];
  double written = 0;
  std::from_chars(text, std::to_chars(std::begin(text), std::end(text), number).ptr, written);
  return written;
}

std::vector<double> read_numbers(const std::byte* bytes, const Param& param) {
  const ParamForm& form = form_of(param);
  std::vector<double> numbers;
  for (int i = 0; i < form.count(); ++i) {
    const std::byte* place = bytes + offset_of_number(form, i);
    if (form.scalar == Scalar::real) numbers.push_back(as_written(load<float>(place)));
    if (form.scalar == Scalar::whole) numbers.push_back(load<int>(place));
    if (form.scalar == Scalar::boolean) numbers.push_back(load<bool>(place));
  }
  return numbers;
}

Setting read_value(const std::byte* bytes, const Param& param) {
  if (param.record) return {param.name, read_settings(*param.record, bytes)};
  if (param.type == ParamType::texture) return {param.name, load<Texture>(bytes)};
  if (param.type == ParamType::choice) return {param.name, choices_of(param).at(load<int>(bytes))};
  Setting setting{param.name, blank_value(param)};
  if (param.type == ParamType::text && load<const char*>(bytes)) setting.value = load<const char*>(bytes);
  const std::vector<double> numbers = read_numbers(bytes, param);
  visit_numbers(setting.value, [&](auto& animated) {
    for (int i = 0; i < std::ssize(numbers); ++i) number_at(animated.constant, i) = numbers[i];
  });
  return setting;
}

Setting::Items read_settings(const Record& record, const void* functor) {
  Setting::Items settings;
  for (const Param& param : record.params) {
    const std::byte* member = static_cast<const std::byte*>(functor) + param.offset;
    if (param.shape != ParamShape::list) {
      if (is_given(member, param)) settings.push_back(read_value(member, param));
      continue;
    }
    const auto list = load<List<std::byte>>(member);
    Setting::Items items;
    for (std::size_t i = 0; i < list.count; ++i)
      items.push_back(read_value(list.values + i * param.value_size, param));
    settings.push_back({param.name, std::move(items)});
  }
  return settings;
}

const Setting* find_setting(const Setting::Items& settings, std::string_view name) {
  const auto found = std::find_if(settings.begin(), settings.end(),
                                  [&](const Setting& setting) { return setting.name == name; });
  return found == settings.end() ? nullptr : &*found;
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

void UniformWriter::write_model_value(std::byte* functor, const Record& record,
                                      const NamedValue& named) const {
  constexpr ParamType type_of_alternative[] = {ParamType::number, ParamType::color, ParamType::texture};
  const Param* param = find_param(record, named.name);
  if (!param || param->shape == ParamShape::list || param->type != type_of_alternative[named.value.index()])
    return;
  std::visit([&](const auto& value) { store(functor + param->offset, value); }, named.value);
  if (const auto* texture = std::get_if<Texture>(&named.value))
    store(functor + param->offset, adjust(*texture));
  mark_given(functor + param->offset, *param);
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
    require_kind(setting, Setting::Items(), *param);
    const auto& items = std::get<Setting::Items>(setting.value);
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
  const Setting::Value& value = setting.value;
  if (param.type == ParamType::texture && std::holds_alternative<Texture>(value))
    return store(to, adjust(std::get<Texture>(value)));
  require_kind(setting, blank_value(param), param);

  if (const auto* point = std::get_if<Point>(&value)) {
    write_numbers(to, form_of(param), snapshot.locate(*point));
  } else if (const auto* picture = std::get_if<Picture>(&value)) {
    store(to, adjust(texture_for(*picture, param)));
  } else if (param.type == ParamType::choice) {
    store(to, int(index_of_name(param.name, std::get<std::string>(value), choices_of(param))));
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    store(to, text->c_str());
  } else if (const auto* fields = std::get_if<Setting::Items>(&value)) {
    write_fields(to, *param.record, *fields);
  } else {
    visit_numbers(
        value, [&](const auto& animated) { write_numbers(to, form_of(param), animated.at(snapshot.time)); });
  }
}

}  // namespace kiln
