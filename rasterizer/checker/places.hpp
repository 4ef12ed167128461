// Which variable, or part of one, an expression such as `hits[i].t` or `*out` stands for.
#pragma once

#include "rasterizer/checker/outline.hpp"

namespace kiln::checker {

struct Place {
  const Variable* root = nullptr;  // Null for *this, whose members start the path.
  std::vector<std::string> path;   // Members and indices: {"[i]", "t"}.
  std::string_view type;           // Empty if it is not known.
  bool is_pointer_itself = false;  // And not what it points to.
  bool is_elsewhere = false;       // The path goes through a pointer or reference whose target is not known.

  // Whether changing it changes nothing but a local variable.
  bool is_local() const;
  std::string text() const;
  bool operator==(const Place&) const = default;
};

// Follows references and pointers to their targets. A computed or const value has no place, and
// `c ? a : b` has two.
std::vector<Place> places_of(const Outline& outline, Span expression);
std::vector<Place> places_of_each(const Outline& outline, Span list);

// The same member, or index such as "[i]", of each.
std::vector<Place> parts_of(const Outline& outline, const std::vector<Place>& wholes, std::string_view step);

// The operand that ends just before this token: of `a + b.c[i] = 1` and the =, it is `b.c[i]`.
Span operand_before(const Tokens& tokens, std::size_t end);

// "[i + 1]" is. "[2]" is not, and nor is "[]", which stands for an element that is not known.
bool is_computed_index(std::string_view step);

// Whether the path of `whole` leads to `part`. An index that `whole` computes must be spelt alike in `part`.
bool contains(const Place& whole, const Place& part);

}  // namespace kiln::checker
