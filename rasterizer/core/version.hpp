#pragma once

namespace kiln {

inline constexpr const char* version = "0.2.0";

// Raised by every release that changes a rendered pixel. Baselines record it.
inline constexpr int pixel_revision = 3;

}  // namespace kiln
