#include "rasterizer/golden/result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace kiln::golden {
namespace {

// The first few, since a moved camera changes everything.
template <class Item, class Describe>
void add_lines(std::vector<std::string>& lines, const std::vector<Item>& items, std::size_t most,
               const char* indent, Describe add_item) {
  for (std::size_t i = 0; i < std::min(most, items.size()); ++i) add_item(items[i]);
  if (items.size() > most) lines.push_back(fmt::format("{}and {} more", indent, items.size() - most));
}

}  // namespace

const char* name_of(Status status) {
  constexpr std::array names{"passed", "skipped", "created", "updated", "failed", "missing", "error"};
  return names[static_cast<std::size_t>(status)];
}

std::string explain_worst_pixel(const Result& result) {
  return fmt::format("{}{},{}", result.explain_command, result.comparison->worst.x,
                     result.comparison->worst.y);
}

std::string describe(const Result& result) {
  std::vector<std::string> lines;
  if (result.comparison) lines.push_back(describe(*result.comparison));
  lines.insert(lines.end(), result.notes.begin(), result.notes.end());
  if (!result.suspects.empty()) lines.emplace_back("under the changed pixels, likeliest cause first:");
  add_lines(lines, result.suspects, 6, "  ", [&](const Suspect& suspect) {
    lines.push_back(
        fmt::format("  {}: {} of its {} pixels", describe(suspect), suspect.changed, suspect.area));
    add_lines(lines, suspect.objects, 4, "    ",
              [&](const BlamedObject& object) { lines.push_back("    " + describe(object)); });
  });
  if (!result.explain_command.empty()) lines.push_back("the worst pixel:\n  " + explain_worst_pixel(result));
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string summarize(const std::vector<Result>& results) {
  const auto failures = std::count_if(results.begin(), results.end(), std::mem_fn(&Result::is_failure));
  const auto count = [&](Status status) {
    return std::count_if(results.begin(), results.end(),
                         [&](auto& result) { return result.status == status; });
  };
  std::string text = fmt::format("{} passed, {} failed", count(Status::passed), failures);
  for (const Status status : {Status::skipped, Status::created, Status::updated}) {
    if (count(status) > 0) text += fmt::format(", {} {}", count(status), name_of(status));
  }
  return text;
}

}  // namespace kiln::golden
