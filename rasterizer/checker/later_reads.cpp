#include "rasterizer/checker/later_reads.hpp"

#include <algorithm>

namespace kiln::checker {
namespace {

// Whether the code uses the value that the variable had before it.
bool reads(const Outline& outline, const Variable& variable, Span code) {
  const Tokens& t = outline.tokens;
  for (std::size_t i = code.begin; i < std::min(code.end, t.size()); ++i) {
    if (outline.contexts[i].variable != &variable) continue;
    const bool starts_statement = t.is(i - 1, "; { }") || t.is(i - 2, "for");
    if (!starts_statement || !t.is(i + 1, "=")) return true;
    const std::size_t end = t.find({i, code.end}, ";");
    if (reads(outline, variable, {i + 1, end})) return true;
    i = t.find({end, code.end}, "}");  // Up to there it has its new value.
  }
  return false;
}

// Whether a lambda, a reference or a pointer can read the variable without naming it again.
bool is_shared(const Outline& outline, const Variable& variable, Span code) {
  for (std::size_t i = code.begin; i < code.end; ++i) {
    const Context& context = outline.contexts[i];
    if (context.variable == &variable && context.function != variable.function) return true;
  }
  return std::any_of(outline.variables.begin(), outline.variables.end(), [&](const Variable& other) {
    const bool may_refer = other.is_reference || other.is_pointer;
    return may_refer && code.holds(other.at) && reads(outline, variable, other.initialiser);
  });
}

}  // namespace

bool is_read_later(const Outline& outline, const Place& place, const Block& block) {
  if (!place.is_local() || place.root->function != outline.contexts[block.at].function) return true;
  const Variable& variable = *place.root;
  for (const Block* outer = block.outer; outer; outer = outer->outer) {
    const bool lasts_to_next_round = outer->repeats && variable.scope_end >= outer->body.end;
    if (lasts_to_next_round && reads(outline, variable, outer->body)) return true;
  }
  if (block.kind == Block::Kind::when && block.repeats) return true;
  return reads(outline, variable, {block.body.end, variable.scope_end}) ||
         is_shared(outline, variable, {variable.at, block.at});
}

}  // namespace kiln::checker
