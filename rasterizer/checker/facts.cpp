#include "rasterizer/checker/facts.hpp"

#include <algorithm>
#include <set>

namespace kiln::checker {
namespace {

struct Need {
  std::string_view names, reads;
};

constexpr Need members[] = {{"position depth", "Reads::position"},
                            {"normal", "Reads::normal"},
                            {"tangent bitangent", "Reads::tangents"},
                            {"view", "Reads::view"},
                            {"uv", "Reads::uv"},
                            {"uv2", "Reads::uv2"},
                            {"color", "Reads::color"},
                            {"varying", "Reads::varying"},
                            {"barycentric", "Reads::barycentric"},
                            {"frag_coord", "Reads::frag_coord"}};

// Each of kiln's functions that takes a fragment or a derivative, apart from texture().
constexpr Need functions[] = {{"dFdx dFdy fwidth blurred_alpha normal_from_height", "Reads::derivatives"},
                              {"normal_from_height blob_shadow", "Reads::position | Reads::normal"},
                              {"specular rim", "Reads::normal | Reads::view"},
                              {"mapped_uv", "Reads::uv | Reads::uv2"},
                              {"shadow", "light_reads(*object.world)"},
                              {"surface_color", "Reads::color | texture_reads(object.surface.texture)"}};

struct Effect {
  std::string_view functor;
  std::string name;
};

// From the lines KILN_EFFECT(Functor, "name", ...).
std::vector<Effect> effects_of(const Tokens& t) {
  std::vector<Effect> effects;
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (t.is(i, "KILN_EFFECT") && t[i + 4].text.starts_with('"') && t.is(i + 5, ","))
      effects.push_back({t[i + 2].text, std::string(t[i + 4].text)});
  }
  return effects;
}

// The effects that no other code can call, since only their definitions and KILN_EFFECT name them.
std::set<std::string_view> lone_functors(const Outline& outline) {
  const Tokens& t = outline.tokens;
  std::set<std::string_view> lone;
  for (const Effect& effect : effects_of(t)) {
    if (outline.structs.contains(effect.functor)) lone.insert(effect.functor);
  }
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (!t.is(i - 1, "struct class") && !t.is(i - 2, "KILN_EFFECT")) lone.erase(t[i].text);
  }
  return lone;
}

// The names that nowhere in the file stand for a fragment, or for a value whose type is hidden.
std::set<std::string_view> other_names(const Outline& outline) {
  std::set<std::string_view> others{"this", "surface", "camera", "sun"}, doubtful;
  for (const Variable& variable : outline.variables) {
    const bool is_other = outline.structs.contains(variable.type) ||
                          is_one_of(variable.type, "Light Vertex Surface Camera Zone RampKey Vec2 vec2") ||
                          outline.tokens.is(variable.initialiser.end - 1, "lights sun camera surface");
    (is_other ? others : doubtful).insert(variable.name);
  }
  std::erase_if(others, [&](std::string_view name) { return doubtful.contains(name); });
  return others;
}

// Whether a fragment goes where its members cannot be followed: to another file, or into a derived struct.
bool loses_sight_of_fragment(const Outline& outline) {
  const Tokens& t = outline.tokens;
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (t.is(i, "Fragment") && t.is(i + 1, ":: {")) return true;
  }
  const auto is_fragment = [](const Variable* parameter) { return parameter->type == "Fragment"; };
  const auto is_defined = [](const auto& entry) { return entry.second->body.begin != 0; };
  return std::any_of(outline.functions.begin(), outline.functions.end(), [&](const Function& function) {
    const auto [first, last] = outline.functions_by_name.equal_range(function.name);
    return function.body.begin == 0 && std::none_of(first, last, is_defined) &&
           (!function.owner.empty() ||
            std::any_of(function.parameters.begin(), function.parameters.end(), is_fragment));
  });
}

std::string_view texture_need(const Tokens& t, Span arguments, const std::set<std::string_view>& others) {
  const std::vector<Span> each = t.split(arguments);
  if (each.size() < 2) return "Reads::nothing";
  if (t.text(each[0]).ends_with("surface.texture")) return "texture_reads(object.surface.texture)";
  const bool may_be_fragment = t.find(each[1], "+ - / ,") == each[1].end &&
                               !t.is(each[1].end - 1, "uv uv2") && !others.contains(t[each[1].end - 1].text);
  return may_be_fragment ? "Reads::uv | Reads::uv2 | Reads::derivatives" : "Reads::derivatives";
}

// What the file's code names, by the effect that it belongs to. Code that all may use is under "".
std::map<std::string_view, std::set<std::string_view>> named_inputs(const Outline& outline) {
  const Tokens& t = outline.tokens;
  const std::set<std::string_view> others = other_names(outline), lone = lone_functors(outline);
  std::map<std::string_view, std::set<std::string_view>> inputs;
  if (loses_sight_of_fragment(outline)) inputs[""].insert("Reads::everything");
  for (std::size_t i = 0; i < t.size(); ++i) {
    const Context& context = outline.contexts[i];
    if (!t[i].is_name || context.is_declaring) continue;
    auto& named =
        inputs[context.function && lone.contains(context.function->owner) ? context.function->owner : ""];
    const bool is_of_fragment = t.is(i - 1, ". ->") && !others.contains(t[i - 2].text);
    for (const Need& need : members) {
      if (is_of_fragment && t.is(i, need.names)) named.insert(need.reads);
    }
    if (context.variable || !t.is(i + 1, "(")) continue;
    for (const Need& need : functions) {
      if (t.is(i, need.names)) named.insert(need.reads);
    }
    if (t.is(i, "texture")) named.insert(texture_need(t, t.inside(i + 1), others));
  }
  return inputs;
}

bool has_nested_exits(const Outline& outline) {
  const Tokens& t = outline.tokens;
  const std::set<std::string_view> lone = lone_functors(outline);
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (!t.is(i, "discard break_if")) continue;
    const Function* function = outline.contexts[i].function;
    const Block* block = outline.contexts[i].block;
    while (block && !block->is_per_pixel()) block = block->outer;
    const bool is_direct =
        t.is(i, "discard")
            ? !block && function && function->name == "operator()" && lone.contains(function->owner)
            : block && t.is(i - 1, ".") && outline.contexts[i - 2].variable == block->variable;
    if (!is_direct) return true;
  }
  return t.size() == 0;  // It could not be read.
}

}  // namespace

void Facts::add(const Outline& outline) {
  has_nested_exits_ |= has_nested_exits(outline);
  auto named = named_inputs(outline);
  for (const Effect& effect : effects_of(outline.tokens)) {
    std::set<std::string_view> all = named[""];
    all.merge(named[effect.functor]);
    for (const std::string_view reads : all) inputs_[effect.name].append(" | ").append(reads);
    inputs_.try_emplace(effect.name);
  }
}

std::string Facts::header(bool trust_reads) const {
  const auto answer = [](const std::string& reads) {
    return "return []([[maybe_unused]] const Object& object) { return " + reads + "; };\n";
  };
  std::string text = "// Written by kiln's shader checker.\nnamespace kiln::glsl::detail {\n";
  text.append("inline bool has_nested_exits() { return ")
      .append(has_nested_exits_ ? "true" : "false")
      .append("; }\n");
  text += "inline InputsOf named_inputs([[maybe_unused]] std::string_view effect) {\n";
  for (const auto& [name, reads] : inputs_) {
    if (!trust_reads)
      text.append("  if (effect == ").append(name).append(") ").append(answer("Reads::nothing" + reads));
  }
  return text + "  " + answer(trust_reads ? "Reads::nothing" : "Reads::everything") + "}\n}\n";
}

}  // namespace kiln::checker
