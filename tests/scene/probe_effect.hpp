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

struct Probe {
  float amount = 0.5f;
  int count = 3;
  bool on = false;
  vec2 pair;
  vec3 center;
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
  static const Probe defaults;
  static const Param params[] = {{PROBE_PARAM(Probe, amount, number, single, float), .min = 0.1f, .max = 4},
                                 {PROBE_PARAM(Probe, count, integer, single, int)},
                                 {PROBE_PARAM(Probe, on, boolean, single, bool)},
                                 {PROBE_PARAM(Probe, pair, vec2, single, vec2)},
                                 {PROBE_PARAM(Probe, center, vec3, single, vec3)},
                                 {PROBE_PARAM(Probe, grid, ivec2, single, ivec2)},
                                 {PROBE_PARAM(Probe, tint, color, single, Color)},
                                 {PROBE_PARAM(Probe, map, texture, single, Texture)},
                                 {PROBE_PARAM(Probe, mode, choice, single, int), .choices = "slow|fast"},
                                 {PROBE_PARAM(Probe, label, text, single, const char*)},
                                 {PROBE_PARAM(Probe, direction, vec3, optional, vec3)},
                                 {PROBE_PARAM(Probe, times, number, list, float)},
                                 {PROBE_PARAM(Probe, events, record, list, Event), .record = &event},
                                 {PROBE_PARAM(Probe, first, record, single, Event), .record = &event}};
#undef PROBE_PARAM
  static const EffectCode sprite{
      .name = "sprite", .uniforms = event, .defaults = {Alpha::cutout, Cull::none, Filter::nearest}};
  static const EffectCode probe{
      .name = "probe", .uniforms = {sizeof(Probe), &defaults, params}, .next = &sprite};
  return &probe;
}

inline EffectSet probe_effects() { return {EffectLibrary(probe_module), "probe", "probe"}; }

inline PreparedScene prepare(std::string_view text, const std::vector<std::string>& overrides = {},
                             const std::filesystem::path& path = "scene.toml") {
  return {parse_scene(text, path, probe_effects(), {overrides}).scene, probe_effects()};
}

inline const Probe& probe_of(const DrawList& list, std::size_t draw = 0) {
  return *static_cast<const Probe*>(list.materials.at(list.draws.at(draw).material).uniforms);
}

}  // namespace kiln::test
