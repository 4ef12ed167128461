#include "rasterizer/golden/blame.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::golden {
namespace {

// Counts each pixel once for every group, an object or a material, that shows in it before or now.
class Tally {
 public:
  template <class Key>
  Tally(const SourceMap& before, const SourceMap& now, const Grid<std::uint8_t>& levels, Key key_of) {
    const auto groups_of = [&](const SourceMap& map) {
      std::vector<Group*> found;
      for (const Source& source : map.sources()) found.push_back(&groups[key_of(source)]);
      return found;
    };
    const std::vector<Group*> groups_before = groups_of(before), groups_now = groups_of(now);

    std::vector<Group*> present;
    for (std::size_t pixel = 0; pixel < levels.pixels.size(); ++pixel) {
      const auto meet = [&](Group* group, bool Group::*when) {
        if (!group->before && !group->now) present.push_back(group);
        group->*when = true;
      };
      before.for_each_source(pixel,
                             [&](std::uint32_t source) { meet(groups_before[source], &Group::before); });
      now.for_each_source(pixel, [&](std::uint32_t source) { meet(groups_now[source], &Group::now); });
      if (present.empty()) background.count(levels.pixels[pixel] != 0);
      for (Group* group : present) group->count(levels.pixels[pixel] != 0);
      present.clear();
    }
  }

  struct Group : Involvement {
    bool before = false, now = false;  // At the current pixel.

    void count(bool pixel_changed) {
      ++area;
      changed += pixel_changed;
      arrived += pixel_changed && now && !before;
      left += pixel_changed && before && !now;
      before = now = false;
    }
  };

  std::map<Source, Group> groups;
  Group background;
};

bool likelier(const Involvement& a, const Involvement& b) {
  return a.changed != b.changed ? a.changed > b.changed : a.area < b.area;
}

Source material_of(const Source& source) { return {"", source.material, source.effect}; }

}  // namespace

std::vector<Suspect> blame(const Grid<std::uint8_t>& levels, const SourceMap& before, const SourceMap& now) {
  const Tally materials(before, now, levels, material_of);
  const Tally objects(before, now, levels, [](const Source& source) { return source; });

  std::map<Source, std::vector<BlamedObject>> objects_of;
  for (const auto& [source, group] : objects.groups) {
    if (group.changed > 0) objects_of[material_of(source)].push_back({group, source.object});
  }
  std::vector<Suspect> suspects;
  for (auto& [source, blamed] : objects_of) {
    std::stable_sort(blamed.begin(), blamed.end(), likelier);
    suspects.push_back({materials.groups.at(source), source.material, source.effect, std::move(blamed)});
  }
  if (materials.background.changed > 0) suspects.push_back({materials.background});
  std::stable_sort(suspects.begin(), suspects.end(), likelier);
  return suspects;
}

std::string describe(const Suspect& suspect) {
  if (suspect.objects.empty()) return "the background";
  if (suspect.material.empty()) return fmt::format("the default material ({})", suspect.effect);
  return fmt::format("material '{}' ({})", suspect.material, suspect.effect);
}

std::string describe(const BlamedObject& object) {
  std::string text = fmt::format("{}: {}", object.name, object.changed);
  if (object.left == object.area) return text + ", has vanished";
  if (object.arrived == object.area) return text + ", has appeared";
  if (object.arrived > 0) text += fmt::format(", new in {}", object.arrived);
  if (object.left > 0) text += fmt::format(", gone from {}", object.left);
  return text;
}

}  // namespace kiln::golden
