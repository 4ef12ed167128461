// Each measure prints one table. docs/performance.md says how they are taken.
#pragma once

#include "tools/bench/settings.hpp"

namespace kiln::bench {

// Against llvmpipe. These return false if the two sides' pictures disagreed.
bool measure_frames(const Settings& settings);
bool measure_shader(const Settings& settings);
bool measure_memory(const Settings& settings);
bool measure_png_sequence(const Settings& settings);

// kiln alone.
void measure_stages(const Settings& settings);
void measure_scaling(const Settings& settings);
void measure_command_line(const Settings& settings);
void measure_growth(const Settings& settings);
void measure_twins(const Settings& settings);

// Against other tools.
void measure_png_encoder(const Settings& settings);
void measure_start_to_png(const Settings& settings);
void measure_diff(const Settings& settings);

}  // namespace kiln::bench
