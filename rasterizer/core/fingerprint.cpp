#include "rasterizer/core/fingerprint.hpp"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>

namespace kiln {

// The length keeps "ab", "c" apart from "a", "bc".
Fingerprint& Fingerprint::add(std::string_view bytes) {
  mix(fmt::format("{}:", bytes.size()));
  mix(bytes);
  return *this;
}

Fingerprint& Fingerprint::add_file(const std::filesystem::path& path) {
  std::error_code missing;
  std::ifstream file;
  if (std::filesystem::is_regular_file(path, missing)) file.open(path, std::ios::binary);
  if (!file.is_open()) return add("missing");
  Fingerprint contents;
  std::string block(1 << 16, '\0');  // A model may be gigabytes.
  while (file.read(block.data(), std::ssize(block)).gcount() > 0)
    contents.mix(std::string_view(block).substr(0, file.gcount()));
  return add(contents.text());
}

std::string Fingerprint::text() const { return fmt::format("{:016x}", value_); }

// Not ISA-L's CRC-64, which in version 2.30 uses pclmulqdq without asking whether the processor has it.
void Fingerprint::mix(std::string_view bytes) {
  value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
}

}  // namespace kiln
