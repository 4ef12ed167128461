#include "rasterizer/golden/side_by_side.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "rasterizer/platform/failure.hpp"

namespace kiln::golden {

namespace fs = std::filesystem;

std::vector<Result> judge_side_by_side(const std::vector<fs::path>& files,
                                       const std::function<std::vector<Result>(const fs::path&)>& judge) {
  using Results = std::vector<Result>;
  // Nothing, if it is to be tried again.
  const auto attempt = [&](const fs::path& file, bool is_alone) -> std::optional<Results> {
    try {
      return judge(file);
    } catch (const std::exception& error) {
      if (!is_alone && may_lack_memory(error)) return std::nullopt;
      return Results{{file.string(), Status::error, {cause_of(error)}}};
    }
  };

  std::vector<std::optional<Results>> found(files.size());
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t i) {
    // Isolation keeps a thread that waits within one file from starting another, so memory stays bounded.
    tbb::this_task_arena::isolate([&] { found[i] = attempt(files[i], files.size() == 1); });
  });

  Results all;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!found[i]) found[i] = attempt(files[i], true);
    std::move(found[i]->begin(), found[i]->end(), std::back_inserter(all));
  }
  return all;
}

}  // namespace kiln::golden
