#pragma once

namespace kiln {

// How light that is brighter than 1 is brought into range.
enum class ToneMap {
  none,      // Clip each channel.
  neutral,   // Khronos PBR Neutral: keeps base colours, and fades highlights to white.
  reinhard,  // x / (1 + x).
  aces,      // A film-like curve, with more contrast.
};

// If so, the background is kept out of the samples, and put behind them afterwards.
constexpr bool changes_light(float exposure, ToneMap tone_map) {
  return exposure != 1 || tone_map != ToneMap::none;
}

}  // namespace kiln
