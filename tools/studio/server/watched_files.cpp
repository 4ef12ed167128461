#include "tools/studio/server/watched_files.hpp"

#include <utility>

namespace kiln::studio {

void WatchedFiles::add(const std::string& path, std::int64_t read_after) {
  const std::optional<FileState> state = file_state(path);
  states_.try_emplace(path, state && state->changed_at > read_after ? std::nullopt : state);
}

bool WatchedFiles::changed() {
  bool any = false;
  for (auto& [path, state] : states_) {
    const std::optional<FileState> old = std::exchange(state, file_state(path));
    any = any || old != state;
  }
  return any;
}

}  // namespace kiln::studio
