#include "tools/bench/gl/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "rasterizer/core/error.hpp"
#include "rasterizer/pipeline/prepare_draw.hpp"
#include "rasterizer/scene/uniforms.hpp"
#include "tools/bench/gl/batches.hpp"

namespace kiln::bench {
namespace {

template <class T>
T read(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

std::string type_of(const Param& param) {
  if (param.record) return std::string(param.name) + "_item";
  const ParamForm& form = form_of(param);
  if (form.scalar == Scalar::none)
    throw Error(fmt::format("the parameter '{}' has no GLSL type", param.name));
  if (form.count() > 1) return param.type == ParamType::color ? "vec4" : form.name;
  return form.scalar == Scalar::real ? "float" : form.scalar == Scalar::whole ? "int" : "bool";
}

class Writer {
 public:
  Declarations take() { return std::move(out_); }

  void constant(std::string_view name, int value) { line("#define {} {}", name, value); }

  template <class T>
  void variable(std::string_view type, std::string_view name, const T& value) {
    line("{} {} = {};", type, name, numbers(value));
  }

  void sampler(const std::string& name, const Texture& texture, bool is_data) {
    constant(name + "_given", static_cast<bool>(texture));
    line("layout(binding = {}) uniform sampler2D{} {};", out_.samplers.size(),
         is_sheet(texture) ? "Array" : "", name);
    line("mat3x2 {}_mapping = mat3x2({});", name,
         fmt::join(std::array{numbers(texture.mapping.u_axis), numbers(texture.mapping.v_axis),
                              numbers(texture.mapping.offset)},
                   ", "));
    out_.samplers.push_back({texture, is_data});
  }

  void lights(const World& world) {
    const Light none;
    std::vector<std::string> items;
    for (const Light& light : world.lights.empty() ? std::span(&none, 1) : world.lights) {
      items.push_back(fmt::format(
          "Light({}, {})", static_cast<int>(light.type),
          fmt::join(std::array{numbers(light.position), numbers(light.direction), numbers(light.color),
                               numbers(light.intensity), numbers(light.range), numbers(light.cos_inner),
                               numbers(light.cos_outer)},
                    ", ")));
    }
    constant("light_count", static_cast<int>(world.lights.size()));
    constant("sun_index", world.sun ? static_cast<int>(world.sun - world.lights.data()) : -1);
    constant("sun_is_default", world.sun && world.sun->is_default);
    line("Light lights[] = Light[]({});", fmt::join(items, ", "));
  }

  void parameter(const Param& param, const std::byte* given, const std::byte* prepared) {
    const std::string name = std::string("u_") + param.name;
    const std::byte* member = prepared + param.offset;
    if (param.type == ParamType::text) return;
    if (param.type == ParamType::texture) return sampler(name, read<Texture>(member), param.is_data);
    if (param.type == ParamType::record) record_type(param);
    if (param.shape == ParamShape::optional) constant(name + "_given", read<bool>(member + param.value_size));
    if (param.shape != ParamShape::list)
      return line("{} {} = {};", type_of(param), name, value(param, member));

    const auto list = read<List<std::byte>>(member);
    constant(name + "_given", !read<List<std::byte>>(given + param.offset).empty());
    constant(name + "_count", list.size());
    if (list.empty()) return line("{} {}[1];", type_of(param), name);
    std::vector<std::string> items(list.count);
    for (std::size_t i = 0; i < list.count; ++i) items[i] = value(param, list.values + i * param.value_size);
    line("{0} {1}[] = {0}[]({2});", type_of(param), name, fmt::join(items, ", "));
  }

 private:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    out_.text += fmt::format(format, std::forward<Args>(args)...) + '\n';
  }

  std::string numbers(float value) {
    out_.numbers.push_back(value);
    return {Declarations::placeholder};
  }

  template <class T, int N>
  std::string numbers(const Vector<T, N>& vector) {
    std::vector<std::string> parts(N);
    for (int i = 0; i < N; ++i) parts[i] = numbers(static_cast<float>(vector[i]));
    return fmt::format("vec{}({})", N, fmt::join(parts, ", "));
  }

  void record_type(const Param& param) {
    std::string fields;
    for (const Param& field : param.record->params) {
      if (field.type == ParamType::text) continue;
      fields += fmt::format("{} {}; ", type_of(field), field.name);
      if (field.shape == ParamShape::optional) fields += fmt::format("bool {}_given; ", field.name);
    }
    line("struct {} {{ {}}};", type_of(param), fields);
  }

  std::string value(const Param& param, const std::byte* bytes) {
    const std::string made = fmt::format("{}({})", type_of(param), arguments(param, bytes));
    return form_of(param).rows > 1 ? "transpose(" + made + ")" : made;
  }

  std::string arguments(const Param& param, const std::byte* bytes) {
    std::vector<std::string> fields;
    for (const double number : read_numbers(bytes, param)) fields.push_back(numbers(float(number)));
    for (const Param& field : param.record ? param.record->params : std::span<const Param>()) {
      if (field.type == ParamType::text) continue;
      fields.push_back(value(field, bytes + field.offset));
      if (field.shape == ParamShape::optional) {
        fields.push_back(fmt::format("{}", read<bool>(bytes + field.offset + field.value_size)));
      }
    }
    return fmt::format("{}", fmt::join(fields, ", "));
  }

  Declarations out_;
};

}  // namespace

Declarations declare(const DrawList& list, std::uint32_t material_index) {
  const auto draw = std::find_if(list.draws.begin(), list.draws.end(),
                                 [&](const Draw& d) { return d.material == material_index; });
  if (draw == list.draws.end()) return {};
  const World world = world_of(list);
  const DrawMaterial& material = list.materials[material_index];
  Functor prepared;
  const Surface surface = run_object_hook(list, *draw, world, prepared).surface;

  Writer writer;
  writer.variable("float", "time", world.time);
  writer.variable("vec2", "resolution", world.resolution);
  writer.variable("vec3", "camera_position", world.camera.position);
  writer.variable("vec3", "camera_right", world.camera.right);
  writer.variable("vec3", "camera_up", world.camera.up);
  writer.variable("vec3", "camera_forward", world.camera.forward);
  writer.variable("float", "pixel_size", world.camera.pixel_size);
  writer.constant("ORTHOGRAPHIC", world.camera.orthographic);
  writer.lights(world);

  Texture texture = surface.texture;
  texture.mapping = material.surface.texture.mapping;  // A sprite's flip belongs to its instance.
  writer.sampler("surface_texture", texture, false);
  writer.variable("vec4", "surface_color", vec4(surface.color));
  writer.variable("float", "cutoff", surface.cutoff);
  writer.constant("SHEET", is_sheet(surface.texture));
  writer.constant("AFFINE", surface.affine);

  const Record& record = material.effect->info().uniforms;
  const auto* uniforms =
      static_cast<const std::byte*>(material.uniforms ? material.uniforms : record.defaults);
  for (const Param& param : record.params) writer.parameter(param, uniforms, prepared.front().bytes);
  return writer.take();
}

}  // namespace kiln::bench
