// Taking many inputs in turn, so that none can bring down the rest.
#pragma once

#include <span>

#include "tools/cli/render_job.hpp"

namespace kiln::cli {

// Small inputs are loaded while an earlier one is in use. One that runs out of memory may owe that to the
// others, so it is tried again by itself.
struct Batch {
  const RenderRequest& request;
  // These are called in the inputs' order, one at a time.
  std::function<void(RenderJob&, Renderer&)> use;
  // For an input that could not be loaded or used. The message names it, unless it is the only one.
  std::function<void(const std::filesystem::path& input, const std::string& message)> fail;

  void run(std::span<const std::filesystem::path> inputs) const;
};

}  // namespace kiln::cli
