// An effect that draws nothing, with a parameter of every type and shape.
#pragma once

#include <cstddef>

#include "rasterizer/formats/load.hpp"
#include "rasterizer/scene/prepared_scene.hpp"

namespace kiln::test {

struct Event {
  float time = 0;
  vec3 center;
  float size = 7;
};

struct ProbeUniforms {
  float amount = 0.5f;
  int count = 3;
  bool on = false;
  vec2 pair;
  vec3 center;
  vec4 plane;
  vec4 turn[4];  // The columns of a mat4.
  ivec2 grid;
  Color tint;
  Texture map;
  int mode = 0;
  const char* label = "";
  Optional<vec3> direction;
  List<float> times;
  List<Event> events;
  Event first;
};

inline const EffectCode* probe_module(Variant) {
#define PROBE_PARAM(Owner, member, kind, form, Value)                                                     \
  .name = #member, .type = ParamType::kind, .shape = ParamShape::form, .offset = offsetof(Owner, member), \
  .value_size = sizeof(Value)
  static const Event event_defaults;
  static const Param event_params[] = {{PROBE_PARAM(Event, time, number, single, float)},
                                       {PROBE_PARAM(Event, center, vec3, single, vec3)},
                                       {PROBE_PARAM(Event, size, number, single, float)}};
  static const Record event{sizeof(Event), &event_defaults, event_params};
  static const ProbeUniforms defaults;
  static const Param params[] = {
      {PROBE_PARAM(ProbeUniforms, amount, number, single, float), .min = 0.1f, .max = 4},
      {PROBE_PARAM(ProbeUniforms, count, integer, single, int)},
      {PROBE_PARAM(ProbeUniforms, on, boolean, single, bool)},
      {PROBE_PARAM(ProbeUniforms, pair, vec2, single, vec2)},
      {PROBE_PARAM(ProbeUniforms, center, vec3, single, vec3)},
      {PROBE_PARAM(ProbeUniforms, plane, vec4, single, vec4), .min = -9, .max = 9},
      {PROBE_PARAM(ProbeUniforms, turn, mat4, single, vec4[4])},
      {PROBE_PARAM(ProbeUniforms, grid, ivec2, single, ivec2)},
      {PROBE_PARAM(ProbeUniforms, tint, color, single, Color)},
      {PROBE_PARAM(ProbeUniforms, map, texture, single, Texture)},
      {PROBE_PARAM(ProbeUniforms, mode, choice, single, int), .choices = "slow|fast"},
      {PROBE_PARAM(ProbeUniforms, label, text, single, const char*)},
      {PROBE_PARAM(ProbeUniforms, direction, vec3, optional, vec3)},
      {PROBE_PARAM(ProbeUniforms, times, number, list, float)},
      {PROBE_PARAM(ProbeUniforms, events, record, list, Event), .record = &event},
      {PROBE_PARAM(ProbeUniforms, first, record, single, Event), .record = &event}};
#undef PROBE_PARAM
  static const EffectCode sprite{
      .name = "sprite", .uniforms = event, .defaults = {Alpha::cutout, Cull::none, Filter::nearest}};
  static const EffectCode probe{
      .name = "probe", .uniforms = {sizeof(ProbeUniforms), &defaults, params}, .next = &sprite};
  return &probe;
}

inline EffectSet probe_effects() { return {EffectLibrary(probe_module), "probe", "probe"}; }

inline PreparedScene prepare(std::string_view text, const std::vector<std::string>& overrides = {},
                             const std::filesystem::path& path = "scene.toml") {
  return {parse_scene(text, path, probe_effects(), {overrides}).scene, probe_effects()};
}

inline const ProbeUniforms& probe_of(const DrawList& list, std::size_t draw = 0) {
  return *static_cast<const ProbeUniforms*>(list.materials.at(list.draws.at(draw).material).uniforms);
}

}  // namespace kiln::test
