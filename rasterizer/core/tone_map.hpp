#pragma once

namespace kiln {

// How shaded colours brighter than 1 are brought into range. The background is left alone.
enum class ToneMap {
  none,      // Clip each channel.
  neutral,   // Khronos PBR Neutral: keeps base colours, and fades highlights to white.
  reinhard,  // x / (1 + x).
};

}  // namespace kiln
