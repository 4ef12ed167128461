#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/core/error.hpp"

namespace kiln {

// The name of something else, and where it was written. Empty refers to nothing.
struct Reference {
  std::string name;
  Place place;

  Reference() = default;
  Reference(const char* name) : name(name) {}
  Reference(std::string name, Place place = {}) : name(std::move(name)), place(std::move(place)) {}

  explicit operator bool() const { return !name.empty(); }
};

// Reads "unknown KIND 'x'; did you mean 'y'?", and lists the valid names when none comes close.
Error unknown_name(std::string_view kind, const Reference& wrong, const std::vector<std::string>& valid);

// Where the name stands among the valid ones. Both throw unknown_name().
std::size_t index_of_name(std::string_view kind, const Reference& wanted,
                          const std::vector<std::string>& names);
// This also takes a number from 0, which stands in for a name that is empty.
std::size_t index_of_name_or_number(std::string_view kind, const Reference& wanted,
                                    std::vector<std::string> names);

}  // namespace kiln
