#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kiln::bench {

// The command line's choices.
struct Settings {
  std::vector<std::string> workloads;  // Empty: all.
  std::vector<int> samples{1, 4};
  std::vector<std::string> isas{"auto"};
  int threads = 0;
  int frames = 15;
  std::filesystem::path second_mesa;
  std::filesystem::path pictures;
  std::string odiff = "odiff";
};

inline const std::filesystem::path source_dir = KILN_SOURCE_DIR;
inline const std::filesystem::path binary_dir = KILN_BINARY_DIR;
// Holds the scenes, their textures and whatever the measures write.
inline const std::filesystem::path work_dir = binary_dir / "bench";

}  // namespace kiln::bench
