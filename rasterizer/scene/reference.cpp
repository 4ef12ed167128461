#include "rasterizer/scene/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "rasterizer/core/text.hpp"

namespace kiln {
namespace {

constexpr std::size_t longest_compared = 100;
constexpr std::size_t most_listed = 40;

// Levenshtein's distance.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter != b[j - 1]);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Error unknown_name(std::string_view kind, const Reference& wrong, const std::vector<std::string>& valid) {
  std::string message = fmt::format("unknown {} '{}'", kind, wrong.name);
  if (valid.empty()) return {wrong.place, message + "; there are none"};

  const auto distance = [&](const std::string& name) {
    return edits_between(lower_case(wrong.name.substr(0, longest_compared)),
                         lower_case(name.substr(0, longest_compared)));
  };
  const std::string& nearest = *std::min_element(
      valid.begin(), valid.end(), [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  if (2 * distance(nearest) <= wrong.name.size() || valid.size() > most_listed) {
    return {wrong.place, fmt::format("{}; did you mean '{}'?", message, nearest)};
  }
  return {wrong.place,
          fmt::format("{}; the nearest is '{}', out of: {}", message, nearest, fmt::join(valid, ", "))};
}

std::size_t index_of_name(std::string_view kind, const Reference& wanted,
                          const std::vector<std::string>& names) {
  const auto found = std::find(names.begin(), names.end(), wanted.name);
  if (found == names.end()) throw unknown_name(kind, wanted, names);
  return found - names.begin();
}

std::size_t index_of_name_or_number(std::string_view kind, const Reference& wanted,
                                    std::vector<std::string> names) {
  const auto found = std::find(names.begin(), names.end(), wanted.name);
  if (wanted && found != names.end()) return found - names.begin();
  if (const auto number = to_number<std::size_t>(wanted.name); number && *number < names.size())
    return *number;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) names[i] = std::to_string(i);
  }
  throw unknown_name(kind, wanted, names);
}

}  // namespace kiln
