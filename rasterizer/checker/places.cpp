#include "rasterizer/checker/places.hpp"

#include <algorithm>

namespace kiln::checker {
namespace {

using Places = std::vector<Place>;

void append(Places& to, const Places& more) { to.insert(to.end(), more.begin(), more.end()); }

// Whether the name stands for a mutable lambda's own copy.
bool is_captured_copy(const Outline& outline, std::size_t name) {
  const Tokens& t = outline.tokens;
  const Function* lambda = outline.contexts[name].function;
  const Variable* variable = outline.contexts[name].variable;
  if (!lambda || !lambda->closure || t.is(name, "this")) return false;
  if (variable && (variable->is_pointer || lambda->whole.holds(variable->at))) return false;
  for (const Span capture : t.split(lambda->captures)) {
    if (t[capture.begin].text == t[name].text) return true;
    if (t.is(capture.begin, "&") && t[capture.begin + 1].text == t[name].text) return false;
  }
  return t.is(lambda->captures.begin, "=") && variable && variable->home == Variable::Home::local;
}

bool can_change(const Outline& outline, const Variable& variable) {
  const auto type = outline.structs.find(variable.type);
  return !variable.is_const ||
         (type != outline.structs.end() && std::ranges::any_of(type->second.members, &Variable::is_mutable));
}

Places places_of_name(const Outline& outline, std::size_t i) {
  const Context& context = outline.contexts[i];
  const Variable* variable = context.variable;
  if (is_captured_copy(outline, i)) {
    return {{.root = context.function->closure,
             .path = {std::string(outline.tokens[i].text)},
             .type = variable ? variable->type : ""}};
  }
  if (!variable || variable->home == Variable::Home::member) {
    Places self{{.type = context.function ? context.function->owner : ""}};
    if (!outline.tokens.is(i, "this")) self = parts_of(outline, self, outline.tokens[i].text);
    return self;
  }
  if (!can_change(outline, *variable)) return {};
  // Where the type is `auto` or a template's parameter, only its use shows that it is a pointer.
  const bool is_followed = outline.tokens.is(i + 1, "->") ||
                           (outline.tokens.is(i - 1, "*") && !outline.tokens.is(i + 1, ". [ ( ++ --"));
  const bool is_alias = variable->is_reference || variable->is_pointer || is_followed;
  if (is_alias && variable->initialiser.size() > 0) {
    Places targets = places_of(outline, variable->initialiser);
    if (!variable->part.empty()) targets = parts_of(outline, targets, variable->part);
    if (!targets.empty()) return targets;
  }
  return {{.root = variable, .type = variable->type, .is_elsewhere = is_followed}};
}

// Whether a call gives access to its object or arguments, as `array.at(i)` does.
bool hands_back(const Outline& outline, std::string_view name) {
  const auto [first, last] = outline.functions_by_name.equal_range(name);
  if (first == last) return is_one_of(name, "at front back begin data get ref span tie back_inserter");
  return std::any_of(first, last, [](const auto& entry) { return entry.second->returns_reference; });
}

// What a reference member refers to, if its struct was made as in `Sum sum{x}`.
Places targets_of(const Outline& outline, const Place& whole, const Variable& member) {
  if (!whole.root || !whole.path.empty()) return {};
  const std::vector<const Variable*>& members = outline.structs.at(whole.type).members;
  const std::size_t position = std::find(members.begin(), members.end(), &member) - members.begin();
  const std::vector<Span> values = outline.tokens.split(whole.root->initialiser);
  return position < values.size() ? places_of(outline, values[position]) : Places();
}

std::string_view as_index(std::string_view step) {
  return step == "x" ? "[0]" : step == "y" ? "[1]" : step == "z" ? "[2]" : step == "w" ? "[3]" : step;
}

bool is_numbered(std::string_view step) {
  return step.size() > 2 && step.find_first_not_of("[0123456789]") == std::string_view::npos;
}

bool may_be_same(std::string_view a, std::string_view b) {
  if (is_computed_index(a)) return a == b || b == "[]";
  if (a == b || (!a.starts_with('[') && !b.starts_with('['))) return a == b;
  return !is_numbered(as_index(a)) || !is_numbered(as_index(b)) || as_index(a) == as_index(b);
}

}  // namespace

bool is_computed_index(std::string_view step) {
  return step.starts_with('[') && step != "[]" && !is_numbered(step);
}

bool Place::is_local() const {
  return root && root->home == Variable::Home::local && !is_elsewhere && !root->is_reference &&
         (!root->is_pointer || is_pointer_itself);
}

std::string Place::text() const {
  std::string text(root ? root->name : "");
  for (const std::string& step : path) {
    if (step == "[]") break;
    text.append(text.empty() || step.starts_with('[') ? "" : ".").append(step);
  }
  return text.empty() ? "*this" : text;
}

Places parts_of(const Outline& outline, const Places& wholes, std::string_view step) {
  Places parts;
  for (Place place : wholes) {
    const Variable* member = outline.member(place.type, step);
    if (member && (member->is_reference || member->is_pointer)) {
      const Places targets = targets_of(outline, place, *member);
      append(parts, targets);
      if (!targets.empty()) continue;
      place.is_elsewhere = true;
    }
    place.path.emplace_back(step);
    // An element or a component keeps the name of its array's or vector's type.
    if (member || !(step.starts_with('[') || is_one_of(step, "x y z w")))
      place.type = member ? member->type : "";
    parts.push_back(place);
  }
  return parts;
}

Places places_of(const Outline& outline, Span expression) {
  const Tokens& t = outline.tokens;
  if (const std::size_t question = t.find(expression, "?"); question != expression.end) {
    const std::size_t colon = t.find({question, expression.end}, ":");
    Places either = places_of(outline, {question + 1, colon});
    append(either, places_of(outline, {colon + 1, expression.end}));
    return either;
  }
  std::size_t i = expression.begin;
  while (t.is(i, "* &")) ++i;
  while (t.is(i + 1, "::")) i += 2;
  if (i >= expression.end) return {};

  Places places;
  if (t.is(i, "( {")) places = places_of_each(outline, t.inside(i));
  if (t[i].is_name) places = places_of_name(outline, i);
  std::string_view last_name = t[i].text;
  for (i = t.after(i); i < expression.end; i = t.after(i)) {
    if (t.is(i, "[")) {
      places = parts_of(outline, places, t.text({i, t.after(i)}));
    } else if (t.is(i, ". ->")) {
      last_name = t[++i].text;
      if (!t.is(i + 1, "(")) places = parts_of(outline, places, last_name);
    } else if (t.is(i, "(") && hands_back(outline, last_name)) {
      const bool is_method = t.is(i - 2, ". ->");
      if (!is_method) places = places_of_each(outline, t.inside(i));
      if (is_method) places = parts_of(outline, places, "[]");
    } else {
      return {};
    }
  }
  return places;
}

Places places_of_each(const Outline& outline, Span list) {
  Places places;
  for (const Span item : outline.tokens.split(list)) append(places, places_of(outline, item));
  return places;
}

Span operand_before(const Tokens& tokens, std::size_t end) {
  const auto is_name = [&](std::size_t i) { return tokens[i].is_name && !tokens.is(i, "return else do"); };
  std::size_t begin = end;
  while (tokens.is(begin - 1, ") ]") || is_name(begin - 1)) {
    if (!is_name(begin - 1)) {
      if (tokens.is(tokens[begin - 1].partner - 1, "if for while constexpr")) break;
      begin = tokens[begin - 1].partner;
    } else if (tokens.is(--begin - 1, ". -> ::")) {
      --begin;
    } else {
      break;
    }
  }
  return {begin, end};
}

bool contains(const Place& whole, const Place& part) {
  return whole.root == part.root && whole.path.size() <= part.path.size() &&
         std::equal(whole.path.begin(), whole.path.end(), part.path.begin(), may_be_same);
}

}  // namespace kiln::checker
