#include "rasterizer/golden/side_by_side.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace kiln::golden {

namespace fs = std::filesystem;

std::vector<Result> judge_side_by_side(const std::vector<fs::path>& files,
                                       const std::function<std::vector<Result>(const fs::path&)>& judge) {
  using Results = std::vector<Result>;
  const auto failure = [](const fs::path& file, const char* cause) {
    return Results{{file.string(), Status::error, {cause}}};
  };
  // Nothing, for lack of memory.
  const auto attempt = [&](const fs::path& file) -> std::optional<Results> {
    try {
      return judge(file);
    } catch (const std::bad_alloc&) {
      return std::nullopt;
    } catch (const std::exception& error) {
      return failure(file, error.what());
    }
  };

  std::vector<std::optional<Results>> found(files.size());
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t i) {
    // Isolation keeps a thread that waits within one file from starting another, so memory stays bounded.
    tbb::this_task_arena::isolate([&] { found[i] = attempt(files[i]); });
  });

  Results all;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!found[i] && files.size() > 1) found[i] = attempt(files[i]);
    Results results = std::move(found[i]).value_or(failure(files[i], "out of memory"));
    std::move(results.begin(), results.end(), std::back_inserter(all));
  }
  return all;
}

}  // namespace kiln::golden
