#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "rasterizer/inspect/explanation.hpp"
#include "rasterizer/scene/choice_names.hpp"

namespace kiln {
namespace {

using Json = nlohmann::ordered_json;

// JSON has no numbers for NaN and infinity. Going through text gives 0.1, and not 0.10000000149011612.
Json number(float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  return Json::parse(fmt::format("{}", value)).get<double>();
}

template <int N>
Json numbers(const Vector<float, N>& vector) {
  Json list = Json::array();
  for (int i = 0; i < N; ++i) list.push_back(number(vector[i]));
  return list;
}

Json bytes(Rgba8 color) { return {color.r, color.g, color.b, color.a}; }

Json value_of(const TracedValue& value) {
  Json list = value.whole;
  for (const float part : value.components) {
    if (value.type == Watched::Type::boolean) list.push_back(part != 0);
    if (value.type == Watched::Type::number) list.push_back(number(part));
  }
  return list.size() == 1 ? list[0] : list;
}

Json step_of(const TracedValue& value) {
  const bool is_fetch = value.kind == Watched::Kind::fetch;
  Json step{{"kind", is_fetch ? "fetch" : "watch"},
            {"name", value.name},
            {"value", value_of(value)},
            {"file", value.file},
            {"line", value.line}};
  if (is_fetch) {
    step["uv"] = numbers(value.uv);
    step["mip_level"] = number(value.mip_level);
  }
  return step;
}

Json sample_of(const SampleFate& fate) {
  Json sample{{"covered", fate.covered}};
  if (!fate.covered) return sample;
  sample["distance"] = number(fate.distance);
  sample["passed"] = fate.passed;
  sample["written"] = fate.written;
  if (!fate.written) return sample;
  sample["before"] = numbers(fate.before);
  sample["after"] = numbers(fate.after);
  return sample;
}

Json fragment_of(const ExplainedFragment& fragment) {
  Json samples = Json::array(), inputs = Json::object(), values = Json::object(), trace = Json::array();
  for (const SampleFate& fate : fragment.samples) samples.push_back(sample_of(fate));
  for (const TracedValue& value : fragment.values) {
    if (value.kind == Watched::Kind::input) inputs[value.name] = value_of(value);
    if (value.kind == Watched::Kind::watch) values[value.name] = value_of(value);
    if (value.kind != Watched::Kind::input) trace.push_back(step_of(value));
  }
  const TracedValue* bad = fragment.first_bad_value();
  return {{"object", fragment.names.object},
          {"part", fragment.names.part},
          {"material", fragment.names.material},
          {"effect", fragment.names.effect},
          {"source_file", fragment.source_file},
          {"triangle", fragment.triangle},
          {"subpixel", fragment.subpixel},
          {"outcome", outcome_name(fragment.outcome)},
          {"alpha", choice_name(fragment.alpha)},
          {"failed_cutoff", fragment.failed_cutoff ? number(*fragment.failed_cutoff) : Json()},
          {"front_facing", fragment.front_facing},
          {"barycentric", numbers(fragment.barycentric)},
          {"samples", std::move(samples)},
          {"inputs", std::move(inputs)},
          {"values", std::move(values)},
          {"trace", std::move(trace)},
          {"first_bad_value", bad ? step_of(*bad) : Json()},
          {"returned", numbers(fragment.returned)}};
}

Json subpixel_of(const Subpixel& subpixel) {
  Json samples = Json::array();
  for (const vec4& sample : subpixel.samples) samples.push_back(numbers(sample));
  return {{"pixel", {subpixel.x, subpixel.y}}, {"samples", samples}, {"color", bytes(subpixel.color)}};
}

Json pass_of(const ExplainedPass& pass) {
  constexpr const char* kinds[] = {"depth", "step", "scene", "post"};
  Json json{{"name", pass.name},
            {"kind", kinds[int(pass.kind)]},
            {"size", {pass.size.x, pass.size.y}},
            {"pixel", pass.pixel ? Json{pass.pixel->x, pass.pixel->y} : Json()},
            {"fragments", Json::array()}};
  for (const ExplainedFragment& fragment : pass.fragments) json["fragments"].push_back(fragment_of(fragment));
  if (pass.kind == ExplainedPass::Kind::depth && pass.pixel) {
    json["point_distance"] = number(pass.point_distance);
    json["nearest_distance"] = number(pass.nearest_distance);
    json["nearest_object"] = pass.nearest_object;
    json["through_blended"] = number(pass.through_blended);
  }
  return json;
}

}  // namespace

std::string to_json(const Explanation& explanation) {
  Json json{{"pixel", {explanation.x, explanation.y}},
            {"size", {explanation.width, explanation.height}},
            {"time", explanation.time},
            {"color", bytes(explanation.color)},
            {"background", numbers(explanation.background)},
            {"exposure", number(explanation.exposure)},
            {"tone_map", choice_name(explanation.tone_map)},
            {"fragments", Json::array()}};
  for (const ExplainedFragment& fragment : explanation.fragments)
    json["fragments"].push_back(fragment_of(fragment));
  for (const Subpixel& subpixel : explanation.subpixels) json["subpixels"].push_back(subpixel_of(subpixel));
  for (const ExplainedPass& pass : explanation.passes) json["passes"].push_back(pass_of(pass));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kiln
