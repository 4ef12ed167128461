// KILN_EFFECT and PARAM: from a functor and its parameter table to the EffectCode that the pipeline calls.
#pragma once

#include <array>

#include "rasterizer/core/effect_code.hpp"
#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/shading/matrix.hpp"
#include "rasterizer/shading/passes.hpp"
#include "rasterizer/shading/surface.hpp"

namespace kiln::glsl {

using kiln::Complaint;
using kiln::List;
using kiln::Optional;
using kiln::Surface;
using kiln::SurfaceDefaults;

namespace detail {

// Adds an effect to this module's list. Defined in module.cpp.
bool add_to_module(EffectCode& code);

template <class T>
struct ParamValue {
  using Type = T;
  static constexpr ParamShape shape = ParamShape::single;
};
template <class T>
struct ParamValue<Optional<T>> {
  using Type = T;
  static constexpr ParamShape shape = ParamShape::optional;
};
template <class T>
struct ParamValue<List<T>> {
  using Type = T;
  static constexpr ParamShape shape = ParamShape::list;
};

template <class T>
constexpr ParamType param_type() {
  if (std::is_same_v<T, float>) return ParamType::number;
  if (std::is_same_v<T, int>) return ParamType::integer;
  if (std::is_same_v<T, bool>) return ParamType::boolean;
  if (std::is_same_v<T, vec2>) return ParamType::vec2;
  if (std::is_same_v<T, vec3>) return ParamType::vec3;
  if (std::is_same_v<T, vec4>) return ParamType::vec4;
  if (std::is_same_v<T, ivec2>) return ParamType::ivec2;
  if (std::is_same_v<T, mat4>) return ParamType::mat4;
  if (std::is_same_v<T, Color>) return ParamType::color;
  if (std::is_same_v<T, Texture>) return ParamType::texture;
  if (std::is_same_v<T, const char*>) return ParamType::text;
  if (std::is_enum_v<T> && sizeof(T) == sizeof(int)) return ParamType::choice;
  return ParamType::record;
}

template <class Member>
Param param(const char* name, std::size_t offset, const char* help, float min = -INFINITY,
            float max = INFINITY) {
  using Value = typename ParamValue<Member>::Type;
  Param result{name, help, param_type<Value>(), ParamValue<Member>::shape, offset, sizeof(Value), min, max};
  if constexpr (param_type<Value>() == ParamType::record) {
    static_assert(
        requires(const Value* value) { kiln_record(value); },
        "a parameter is the same for every pixel: make it a float, int, bool, vec2, vec3, vec4, ivec2, mat4, "
        "Color, Texture, enum or KILN_RECORD struct, or a List or Optional of one of them");
    result.record = &kiln_record(static_cast<const Value*>(nullptr));
  }
  return result;
}

// Takes an array, since a pointer would also match a minimum of 0.
template <class Member, std::size_t N>
Param param(const char* name, std::size_t offset, const char* help, const char (&choices)[N]) {
  Param result = param<Member>(name, offset, help);
  result.choices = choices;
  return result;
}

inline Param as_data(Param texture) {
  texture.is_data = true;
  return texture;
}

// The first entry only lets the table be empty.
template <class T, std::size_t N>
Record record_of(const char* name, const Param (&table)[N]) {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 64,
                "an effect is copied byte by byte: use List<T> and const char* for vectors and strings");
  static const T defaults{};
  return {sizeof(T), &defaults, std::span(table).subspan(1), name};
}

template <class Functor>
inline constexpr bool may_discard = !std::is_invocable_v<const Functor&, const Fragment&>;

// A traced effect fetches for itself, so that each fetch is reported where it is used.
template <class Functor>
void fetch_maps(const Functor& functor, FragmentBatch& batch) {
  for (int i = 0; i < batch.count; ++i) batch.fragments[i].fetched.count = 0;
  if constexpr (traced) return;
  const Object& object = *batch.fragments[0].object;
  if (object.surface.texture && has_any(object.reads, Reads::texel))
    fetch_ahead(object.surface.texture, batch);
  if constexpr (requires { &Functor::maps; }) {
    static_assert(std::tuple_size_v<decltype(functor.maps())> < FetchedAhead::capacity,
                  "maps() may list four textures");
    for (const Texture* map : functor.maps()) {
      if (*map) fetch_ahead(*map, batch);
    }
  }
}

// The functor is inlined here, so a batch costs one indirect call.
template <class Functor>
KILN_FLATTEN void shade(const void* uniforms, FragmentBatch& batch) {
  static_assert(std::is_invocable_r_v<Vec4, const Functor&, Fragment&>,
                "an effect needs the member function  Vec4 operator()(const Fragment& in) const");
  const Functor& functor = *static_cast<const Functor*>(uniforms);
  if constexpr (traced) trace.sink = batch.watch_sink;
  if constexpr (requires { &Functor::shift_uv; }) {
    for (Fragment& in : std::span(batch.fragments, batch.count)) {
      const Vec2 shift = functor.shift_uv(std::as_const(in));
      in.uv_shift = Vec2(shift.x, shift.y);
      in.uv += shift;
    }
  }
  fetch_maps(functor, batch);
  for (int i = 0; i < batch.count; ++i) {
    // An effect that was taken not to discard, such as one with `auto& in`, must be unable to.
    std::conditional_t<may_discard<Functor>, Fragment, const Fragment>& in = batch.fragments[i];
    const Vec4 color = functor(in);
    batch.colors[i] = Vec4(color.x, color.y, color.z, color.w);
  }
  if constexpr (traced) trace.sink = {};
}

template <class Functor>
EffectCode effect_code(const char* name, const char* summary, const char* file, const Record& uniforms) {
  EffectCode code{.name = name, .summary = summary, .source_file = file, .uniforms = uniforms};
  code.may_discard = may_discard<Functor>;
  code.shade = shade<Functor>;
  if constexpr (requires { SurfaceDefaults(Functor::defaults); }) code.defaults = Functor::defaults;
  // The hooks are found by name, so one with the wrong signature is a compile error and not ignored.
  if constexpr (requires { &Functor::check; }) {
    code.check = [](const void* functor, const Surface& surface) -> Complaint {
      return static_cast<const Functor*>(functor)->check(surface);
    };
  }
  if constexpr (requires { &Functor::prepasses; }) {
    code.prepasses = [](void* functor, const PassRequests& requests) {
      static_cast<Functor*>(functor)->prepasses(Passes<Functor>(requests));
    };
  }
  if constexpr (requires { &Functor::prepare; }) {
    static const InputsOf named = named_inputs(name);
    code.prepare = [](void* functor, Object& object) {
      static_cast<Functor*>(functor)->prepare(object);
      object.reads |= named(object);
    };
  }
  if constexpr (requires { &Functor::vertex; }) {
    code.vertex = [](const void* functor, Vertex& v) { static_cast<const Functor*>(functor)->vertex(v); };
  }
  return code;
}

}  // namespace detail
}  // namespace kiln::glsl

// PARAM(member, "help"), PARAM(member, "help", min, max), or for an enum PARAM(member,
// "help", "first|second").
#define PARAM(member, ...) NAMED_PARAM(#member, member, __VA_ARGS__)
// The same under another name. The member may lie inside another:
// NAMED_PARAM("rim_width", rim.width, "help").
#define NAMED_PARAM(name, member, ...)                                                             \
  ::kiln::glsl::detail::param<decltype(std::declval<Self>().member)>(name, offsetof(Self, member), \
                                                                     __VA_ARGS__)
// A Texture that holds numbers, such as normals, and not colours.
#define DATA_PARAM(member, help) ::kiln::glsl::detail::as_data(PARAM(member, help))

// Lets a struct be the type of a parameter: KILN_RECORD(Hit, PARAM(time, "When"), PARAM(center, "Where"));
#define KILN_RECORD(Type, ...)                                                                \
  inline const ::kiln::Record& kiln_record(const Type*) {                                     \
    using Self = Type;                                                                        \
    static const ::kiln::Param table[] = {{}, __VA_ARGS__};                                   \
    static const ::kiln::Record record = ::kiln::glsl::detail::record_of<Self>(#Type, table); \
    return record;                                                                            \
  }                                                                                           \
  static_assert(true)

// Makes a functor an effect that scenes can name:
// KILN_EFFECT(Stripes, "stripes", "What it draws", PARAM(...));
#define KILN_EFFECT(Functor, name, summary, ...)                                              \
  KILN_RECORD(Functor, __VA_ARGS__);                                                          \
  static ::kiln::EffectCode kiln_code_##Functor = ::kiln::glsl::detail::effect_code<Functor>( \
      name, summary, __FILE__, kiln_record(static_cast<const Functor*>(nullptr)));            \
  [[maybe_unused]] static const bool kiln_added_##Functor =                                   \
      ::kiln::glsl::detail::add_to_module(kiln_code_##Functor)
