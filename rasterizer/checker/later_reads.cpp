#include "rasterizer/checker/later_reads.hpp"

#include <algorithm>

namespace kiln::checker {
namespace {

// What some code does with the value that a variable had before it.
enum class Use { none, reads, replaces };

struct Search {
  const Outline& outline;
  std::string_view member;  // If only this member of the variable matters.
  const std::vector<Span>& guarded;
  const Tokens& t = outline.tokens;

  bool reads(const Variable& variable, Span code) const { return use_in(variable, code, 0) == Use::reads; }

  Use use_in(const Variable& variable, Span code, int depth) const {
    bool may_have_returned = false;
    for (std::size_t i = code.begin; i < std::min(code.end, t.size()); ++i) {
      may_have_returned |= t.is(i, "return goto");
      if (outline.contexts[i].variable != &variable) continue;
      if (std::ranges::any_of(guarded, [&](Span span) { return span.holds(i); })) continue;
      const Use use = use_at(i, depth);
      if (use == Use::reads) return use;
      if (use == Use::none) continue;

      const Span statement{t.reach_back(i, "; { }"), t.find({i, code.end}, "; }")};
      if (use_in(variable, {i + 1, statement.end}, depth + 1) == Use::reads) return Use::reads;
      i = statement.end;
      if (!always_runs(statement)) continue;
      i = t.find({i, code.end}, "}");  // Up to there it has its new value.
      if (i == code.end && !may_have_returned) return Use::replaces;
    }
    return Use::none;
  }

  bool always_runs(Span statement) const {
    if (t.is(statement.begin, "for")) return t.inside(statement.begin + 1).holds(statement.end);
    for (std::size_t i = statement.begin; i < statement.end; ++i) {
      if (t.is(i, "if else while case default ? && || select")) return false;
    }
    return true;
  }

  Use use_at(std::size_t name, int depth) const {
    constexpr int deepest = 6;  // Ends the search in a function that calls itself.
    if (depth > deepest) return Use::reads;
    std::size_t end = name + 1;
    if (!member.empty() && t.is(end, ".") &&
        outline.member(outline.contexts[name].variable->type, t[end + 1].text)) {
      if (t[end + 1].text != member) return Use::none;
      end += 2;
    }
    if (t.is(end, "=") && !t.is(name - 1, "*")) return Use::replaces;
    const bool is_argument = t.is(name - 1, "( ,") && t.is(name + 1, ", )");
    return is_argument ? use_by_callee(name, depth) : Use::reads;
  }

  // An out parameter is replaced, if all functions of that name agree.
  Use use_by_callee(std::size_t argument, int depth) const {
    const std::size_t bracket = t.reach_back(argument, "( [ { ;") - 1;
    if (!t.is(bracket, "(")) return Use::reads;
    const std::size_t position = t.split({bracket + 1, argument + 1}).size() - 1;
    Use use = t.is(bracket - 1, "modf") && position == 1 ? Use::replaces : Use::reads;
    const Variable* callable = outline.contexts[bracket - 1].variable;
    for (const Function& function : outline.functions) {
      const bool is_callee = callable ? callable->lambda == &function
                                      : !function.name.empty() && function.name == t[bracket - 1].text;
      if (!is_callee || function.body.begin == 0 || position >= function.parameters.size()) continue;
      const Variable& parameter = *function.parameters[position];
      const bool is_out = parameter.is_reference && !parameter.is_const;
      const Use its = is_out ? use_in(parameter, function.body, depth + 1) : Use::reads;
      if (its == Use::reads) return its;
      if (use != Use::none) use = its;
    }
    return use;
  }
};

// Whether a lambda, a reference or a pointer can read the variable without naming it again.
bool is_shared(const Search& search, const Variable& variable, Span code) {
  const Outline& outline = search.outline;
  for (std::size_t i = code.begin; i < code.end; ++i) {
    const Context& context = outline.contexts[i];
    if (context.variable == &variable && context.function != variable.function) return true;
  }
  return std::any_of(outline.variables.begin(), outline.variables.end(), [&](const Variable& other) {
    const bool may_refer = other.is_reference || other.is_pointer;
    return may_refer && code.holds(other.at) && search.reads(variable, other.initialiser);
  });
}

}  // namespace

bool is_read_later(const Outline& outline, const Place& place, const Block& block,
                   const std::vector<Span>& guarded) {
  if (!place.is_local() || place.root->function != outline.contexts[block.at].function) return true;
  const Variable& variable = *place.root;
  const Variable* member = place.path.empty() ? nullptr : outline.member(variable.type, place.path[0]);
  const Search search{outline, member ? member->name : "", guarded};
  for (const Block* outer = block.outer; outer; outer = outer->outer) {
    const bool lasts_to_next_round = outer->repeats && variable.scope_end >= outer->body.end;
    if (lasts_to_next_round && search.reads(variable, outer->body)) return true;
  }
  if (block.kind == Block::Kind::when && block.repeats) return true;
  return search.reads(variable, {block.body.end, variable.scope_end}) ||
         is_shared(search, variable, {variable.at, block.at});
}

}  // namespace kiln::checker
