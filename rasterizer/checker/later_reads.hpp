// A block may change a scratch value without listing it, if no pixel that the block stopped goes on to read
// it.
#pragma once

#include "rasterizer/checker/places.hpp"

namespace kiln::checker {

// Whether what the block leaves in this place may be read after it, or in the next round of a loop round it.
// Reads in the `guarded` spans do not count: they matter only to the pixels that the block was meant for.
bool is_read_later(const Outline& outline, const Place& place, const Block& block,
                   const std::vector<Span>& guarded = {});

}  // namespace kiln::checker
