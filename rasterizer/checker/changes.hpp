// What a stretch of code changes, by assignment or through the functions that it calls.
#pragma once

#include "rasterizer/checker/places.hpp"

namespace kiln::checker {

inline constexpr std::string_view assignments = "= += -= *= /= %= &= |= ^= <<= >>=";

struct Change {
  enum class Kind {
    assignment,
    discard,
    unknown,  // A call to something that the checker cannot see into.
  };

  Kind kind = Kind::assignment;
  Place place;
  std::size_t at = 0;  // The assignment or the call, in the code that was asked about.
};

class ChangeFinder {
 public:
  explicit ChangeFinder(const Outline& outline) : outline_(outline), t_(outline.tokens) {}

  std::vector<Change> changes_in(Span code);

 private:
  void add(std::vector<Change>& found, Change::Kind kind, Span target, std::size_t at) const;
  void add_assignment(std::vector<Change>& found, Span target, std::size_t at) const;
  void add_captures(std::vector<Change>& found, const Function& lambda, std::size_t at);
  void add_call(std::vector<Change>& found, std::size_t name, std::size_t bracket);
  void add_library_call(std::vector<Change>& found, std::size_t name, Span object, Span arguments);
  bool changes_its_argument(Span callable);
  std::vector<const Function*> callees(std::size_t name, Span object,
                                       const std::vector<Span>& arguments) const;
  bool gives_way_to_kilns(const Function& function, const std::vector<Span>& arguments) const;
  // What a caller can see of a function's changes.
  const std::vector<Change>& changes_by(const Function& function);

  const Outline& outline_;
  const Tokens& t_;
  std::map<const Function*, std::vector<Change>> known_;
};

}  // namespace kiln::checker
