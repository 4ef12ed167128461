// No output may replace a file that an input reads, such as a texture.
#pragma once

#include <map>

#include "tools/cli/render_job.hpp"

namespace kiln::cli {

// Throws Error if the job would.
void refuse_to_overwrite_own_files(const RenderJob& job);

// The same between all the inputs of a batch, before anything is written. If a file is at risk, this loads
// every input to learn what it reads.
// An input that fails to load, or comes through a pipe, might read any picture that kiln did not draw.
// Returns the inputs that would replace such a picture, each with a message.
std::map<std::filesystem::path, std::string> refuse_to_overwrite_batch_files(const RenderRequest& request);

}  // namespace kiln::cli
