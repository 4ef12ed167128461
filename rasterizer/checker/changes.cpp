#include "rasterizer/checker/changes.hpp"

#include <algorithm>
#include <functional>

namespace kiln::checker {
namespace {

using Kind = Change::Kind;

// What may be followed by a bracket and changes nothing: keywords, types, and kiln's functions.
constexpr std::string_view harmless =
    "if for while switch return sizeof constexpr not and or static_cast float int uint bool double "
    "vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 mat4 Color Float Int UInt Mask "
    "Vec2 Vec3 Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 BVec2 BVec3 BVec4 Mat2 Mat3 Mat4 Brdf "
    "abs sign floor ceil trunc round roundEven fract mod min max clamp mix step smoothstep fma isnan isinf "
    "floatBitsToInt intBitsToFloat floatBitsToUint uintBitsToFloat saturate select shift_right_unsigned "
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh "
    "pow exp exp2 log log2 sqrt inversesqrt length distance dot cross normalize reflect refract faceforward "
    "transpose determinant inverse outerProduct matrixCompMult "
    "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all dFdx dFdy fwidth "
    "texture textureLod textureGrad texelFetch textureSize surface_color mapped mapped_uv "
    "incoming shadow normal_from_height reflect_light reflect_studio surface_reads texture_reads light_reads "
    "ramp_color banded luminance specular rim soft_disc blob_shadow blurred_alpha shadow_at uniform size "
    "empty";

bool is_swizzle(std::string_view name) {
  return name.size() <= 4 && name.find_first_not_of("xyzwrgba") == std::string_view::npos;
}

}  // namespace

std::vector<Change> ChangeFinder::changes_in(Span code) {
  std::vector<Change> found;
  for (std::size_t i = code.begin; i < std::min(code.end, t_.size()); ++i) {
    const Context& context = outline_.contexts[i];
    const bool calls_expression = t_.is(i, "(") && t_.is(i - 1, ") ]") && operand_before(t_, i).size() > 0;
    if (t_.is(i, "static") || (calls_expression && !context.is_declaring))
      found.push_back({Kind::unknown, {}, i});
    if (outline_.structs.contains(t_[i].text) && outline_.functions_by_name.contains(t_[i].text)) {
      // A constructor, in `Ray ray(a, b)` or `Ray{a, b}`.
      const bool is_named = context.is_declaring && t_[i + 1].is_name;
      if (is_named ? t_.is(i + 2, "( {") : t_.is(i + 1, "{")) add_call(found, i, i + (is_named ? 2 : 1));
    }
    if (context.is_declaring) continue;
    if (t_.is(i, assignments) || t_.is(i, "++ --")) {
      Span target = operand_before(t_, i);
      if (target.size() == 0 && t_.is(i, "++ --")) {
        target = {i + 1, t_.is(i + 1, "*") ? i + 3 : t_.after(i + 1)};
        while (t_.is(target.end, ". -> ["))
          target.end = t_.after(target.end + (t_.is(target.end, "[") ? 0 : 1));
      }
      if (!t_.is(target.begin, ".")) add_assignment(found, target, i);  // Not the  .t = 1  of an initialiser.
    } else if (t_[i].is_name) {
      const std::size_t bracket = context.variable ? i + 1 : t_.after_template(i + 1);
      if (t_.is(bracket, "(")) {
        add_call(found, i, bracket);
      } else if (context.variable && context.variable->lambda) {  // It is handed to someone who will call it.
        add_captures(found, *context.variable->lambda, i);
      }
    }
  }
  return found;
}

void ChangeFinder::add_captures(std::vector<Change>& found, const Function& lambda, std::size_t at) {
  for (const Change& change : changes_by(lambda)) {
    const Variable* root = change.place.root;
    if (!root || (root->function != &lambda && root != lambda.closure))
      found.push_back({change.kind, change.place, at});
  }
}

void ChangeFinder::add(std::vector<Change>& found, Kind kind, Span target, std::size_t at) const {
  for (const Place& place : places_of(outline_, target)) found.push_back({kind, place, at});
}

void ChangeFinder::add_assignment(std::vector<Change>& found, Span target, std::size_t at) const {
  const std::size_t before = found.size();
  const Variable* variable = target.size() == 1 ? outline_.contexts[target.begin].variable : nullptr;
  if (variable && variable->is_pointer && !t_.is(target.begin - 1, "*")) {
    found.push_back({Kind::assignment, {.root = variable, .type = "pointer", .is_pointer_itself = true}, at});
  } else {
    add(found, Kind::assignment, target, at);
  }
  // `select(c, a, b) = 1` changes only a temporary.
  const bool is_temporary = t_.is(target.begin, harmless) && t_.is(target.begin + 1, "(");
  if (found.size() == before && !is_temporary) found.push_back({Kind::unknown, {}, at});
}

void ChangeFinder::add_call(std::vector<Change>& found, std::size_t name, std::size_t bracket) {
  const Variable* variable = outline_.contexts[name].variable;
  Span object;  // Empty for a free function, and for a member of *this.
  if (t_.is(name - 1, ". ->")) object = operand_before(t_, name - 1);
  if (variable && !variable->lambda) object = {name, name + 1};
  const std::vector<Span> arguments = t_.split(t_.inside(bracket));
  const std::vector<const Function*> functions = callees(name, object, arguments);
  if (functions.empty()) add_library_call(found, name, object, t_.inside(bracket));

  for (const Function* function : functions) {
    for (Change change : changes_by(*function)) {
      if (function->closure && change.place.root == function->closure) change.place.root = variable;
      // What the function calls a parameter or *this, the caller knows by another name.
      const auto& parameters = function->parameters;
      const std::size_t i =
          std::find(parameters.begin(), parameters.end(), change.place.root) - parameters.begin();
      const bool is_parameter = i < parameters.size();
      const bool is_member = !change.place.root && object.size() > 0 && change.kind != Kind::unknown;
      if (!is_parameter && !is_member) found.push_back({change.kind, change.place, name});
      if (is_parameter ? i >= arguments.size() : !is_member) continue;
      std::vector<Place> places = places_of(outline_, is_parameter ? arguments[i] : object);
      for (const std::string& step : change.place.path)
        places = parts_of(outline_, places, is_computed_index(step) ? "[]" : step);
      for (const Place& place : places) found.push_back({change.kind, place, name});
      if (places.empty()) found.push_back({Kind::unknown, {}, name});
    }
  }
}

void ChangeFinder::add_library_call(std::vector<Change>& found, std::size_t name, Span object,
                                    Span arguments) {
  const std::vector<Span> each = t_.split(arguments);
  const bool is_method = t_.is(name - 1, ". ->");
  if (is_method && t_.is(name, "discard")) return add(found, Kind::discard, object, name);
  if (is_method && t_.is(name, "break_if next"))
    return found.push_back({Kind::unknown, {.root = outline_.contexts[object.begin].variable}, name});
  const bool is_harmless = t_.is(name, harmless) || (is_method && is_swizzle(t_[name].text));
  if (is_harmless && !outline_.contexts[name].variable) return;

  found.push_back({Kind::unknown, {}, name});
  if (is_method && t_.is(name, "fill swap push_back pop_back emplace_back clear"))
    add(found, Kind::assignment, object, name);
  if (each.size() < 2) return;
  const auto writes = [&](Span target) {  // Of `values + 1`, it is `values`.
    add(found, Kind::assignment, {target.begin, t_.find(target, "+")}, name);
  };
  if (t_.is(name, "swap exchange fill fill_n generate iota sort reverse rotate memcpy")) writes(each[0]);
  if (t_.is(name, "for_each") && changes_its_argument(each.back())) writes(each[0]);
  if (t_.is(name, "swap modf copy copy_n")) writes(each.back());
  if (t_.is(name, "transform copy_if")) writes(each[each.size() - 2]);
}

// Of a lambda, or of the name of a lambda or function.
bool ChangeFinder::changes_its_argument(Span callable) {
  const Variable* variable = outline_.contexts[callable.begin].variable;
  for (const Function& function : outline_.functions) {
    const bool is_it = variable
                           ? variable->lambda == &function
                           : function.whole.end == callable.end || function.name == t_[callable.begin].text;
    if (!is_it || function.parameters.empty()) continue;
    for (const Change& change : changes_by(function)) {
      if (change.place.root == function.parameters[0]) return true;
    }
  }
  return false;
}

// The author's normalize(Hit&) is not what normalize(color) calls.
bool ChangeFinder::gives_way_to_kilns(const Function& function, const std::vector<Span>& arguments) const {
  if (!is_one_of(function.name, harmless) || !function.owner.empty()) return false;
  for (std::size_t i = 0; i < std::min(arguments.size(), function.parameters.size()); ++i) {
    const std::string_view type = function.parameters[i]->type;
    for (const Place& place : places_of(outline_, arguments[i])) {
      if (outline_.structs.contains(type) && is_one_of(place.type, harmless)) return true;
    }
  }
  return arguments.size() > function.parameters.size();
}

// Overloads are told apart by their object, and by the number and the types of their arguments.
std::vector<const Function*> ChangeFinder::callees(std::size_t name, Span object,
                                                   const std::vector<Span>& arguments) const {
  const Context& context = outline_.contexts[name];
  if (context.variable && context.variable->lambda) return {context.variable->lambda};
  const std::vector<Place> objects = places_of(outline_, object);
  std::string_view owner = context.function ? context.function->owner : "";
  if (object.size() > 0) owner = objects.empty() ? "" : objects.front().type;
  if (t_.is(name - 1, "::")) owner = t_[name - 2].text;
  if (owner == "std" || (context.variable && !outline_.structs.contains(owner))) return {};
  if (is_one_of(owner, "Fragment Loop") && !outline_.structs.contains(owner)) return {};

  std::vector<const Function*> fitting;
  const auto [first, last] =
      outline_.functions_by_name.equal_range(context.variable ? "operator()" : t_[name].text);
  for (auto entry = first; entry != last; ++entry) {
    const Function& function = *entry->second;
    if (object.size() > 0 ? !function.owner.empty() : !gives_way_to_kilns(function, arguments))
      fitting.push_back(&function);
  }
  const auto prefer = [&](auto is_better) {
    if (std::any_of(fitting.begin(), fitting.end(), is_better))
      std::erase_if(fitting, std::not_fn(is_better));
  };
  prefer([&](const Function* f) { return f->owner == owner; });
  if (object.size() == 0) prefer([&](const Function* f) { return f->owner == owner || f->owner.empty(); });
  prefer([&](const Function* f) { return f->parameters.size() == arguments.size(); });
  prefer([&](const Function* f) { return f->body.begin != 0; });

  for (std::size_t i = 0; i < arguments.size() && fitting.size() > 1; ++i) {
    for (const Place& place : places_of(outline_, arguments[i]))
      prefer([&](const Function* f) {
        return i < f->parameters.size() && f->parameters[i]->type == place.type;
      });
  }
  return fitting;
}

const std::vector<Change>& ChangeFinder::changes_by(const Function& function) {
  const auto [entry, is_new] = known_.try_emplace(&function, std::vector<Change>{{Kind::unknown, {}}});
  if (!is_new) return entry->second;  // Still unknown, for a function that calls itself.

  std::vector<Change> visible;
  // It is defined in another file, or not yet written.
  if (function.body.size() == 0) visible.push_back({Kind::unknown, {}});
  for (const Variable* parameter : function.parameters) {
    const Place place{.root = parameter, .type = parameter->type};
    if (function.body.begin == 0 && !parameter->is_const && !place.is_local() && place.type != "Fragment")
      visible.push_back({Kind::assignment, place});
  }
  for (const Change& change : changes_in(function.body)) {
    const auto is_same = [&](const Change& other) {
      return other.kind == change.kind && other.place == change.place;
    };
    const bool is_constructing = !function.name.empty() && function.name == function.owner &&
                                 !change.place.root && change.kind == Kind::assignment;
    const bool is_own =
        is_constructing || (change.place.is_local() && function.whole.holds(change.place.root->at));
    if (!is_own && std::none_of(visible.begin(), visible.end(), is_same)) visible.push_back(change);
  }
  return entry->second = std::move(visible);
}

}  // namespace kiln::checker
