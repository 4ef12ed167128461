#include "tools/cli/batch.hpp"

#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <atomic>

#include "rasterizer/platform/failure.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;
using Inputs = std::span<const fs::path>;

// One input on its way through.
struct Attempt {
  fs::path input;
  std::shared_ptr<RenderJob> job;
  std::optional<std::string> error;
  bool may_lack_memory = false;

  void step(const std::function<void()>& work) {
    try {
      if (!error) work();
    } catch (const std::exception& failure) {
      job.reset();
      error = cause_of(failure);
      may_lack_memory = kiln::may_lack_memory(failure);
    }
  }
};

// What has gone through a pipe cannot be had, or taken back, for a second try.
bool can_repeat(const RenderRequest& request, Inputs inputs) {
  const auto is_pipe = [](const fs::path& input) {
    std::error_code missing;
    return fs::is_other(input, missing);
  };
  return !request.pattern().is_stdout() && std::none_of(inputs.begin(), inputs.end(), is_pipe);
}

bool is_large(const fs::path& input) {
  constexpr std::uintmax_t large_file = 64 << 20;
  std::error_code unknown;
  return fs::file_size(input, unknown) > large_file && !unknown;
}

// Returns how many inputs it has dealt with. With `may_repeat`, it stops before one that may lack memory.
std::size_t run_pipeline(const Batch& batch, Inputs inputs, std::size_t in_memory, bool may_repeat) {
  std::optional<Renderer> renderer;
  std::size_t taken = 0, finished = 0;
  std::atomic<bool> has_stopped = false;

  const auto take = [&](tbb::flow_control& control) {
    if (taken < inputs.size() && !has_stopped) return Attempt{inputs[taken++]};
    control.stop();
    return Attempt{};
  };
  const auto load = [&](Attempt attempt) {
    attempt.step([&] { attempt.job = std::make_shared<RenderJob>(batch.request, attempt.input); });
    return attempt;
  };
  const auto use = [&](Attempt attempt) {
    if (has_stopped) return;
    attempt.step([&] {
      if (!renderer) renderer.emplace(batch.request.scene.render_options);
      batch.use(*attempt.job, *renderer);
    });
    if (attempt.may_lack_memory) renderer.reset();  // It keeps whatever memory it got.
    has_stopped = attempt.may_lack_memory && may_repeat;
    if (has_stopped) return;
    ++finished;
    if (!attempt.error) return;
    const std::string name = attempt.input.string();
    const bool needs_name = (attempt.may_lack_memory || batch.request.inputs.size() > 1) &&
                            attempt.error->find(name) == std::string::npos;
    batch.fail(attempt.input, (needs_name ? name + ": " : "") + *attempt.error);
  };
  using tbb::filter_mode;
  tbb::parallel_pipeline(in_memory, tbb::make_filter<void, Attempt>(filter_mode::serial_in_order, take) &
                                        tbb::make_filter<Attempt, Attempt>(filter_mode::parallel, load) &
                                        tbb::make_filter<Attempt, void>(filter_mode::serial_in_order, use));
  return finished;
}

}  // namespace

void Batch::run(Inputs inputs) const {
  const bool may_repeat = inputs.size() > 1 && can_repeat(request, inputs);
  const std::size_t in_memory = may_repeat && std::none_of(inputs.begin(), inputs.end(), is_large) ? 4 : 1;
  while (true) {
    inputs = inputs.subspan(run_pipeline(*this, inputs, in_memory, may_repeat));
    if (inputs.empty()) return;
    inputs = inputs.subspan(run_pipeline(*this, inputs.first(1), 1, false));
  }
}

}  // namespace kiln::cli
