#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace kiln {

// A checksum of a run of texts and files, which is the same on every machine.
class Fingerprint {
 public:
  Fingerprint& add(std::string_view bytes);
  // Its bytes and not its name. Anything but a readable, ordinary file counts as missing.
  Fingerprint& add_file(const std::filesystem::path& path);

  std::string text() const;

 private:
  void mix(std::string_view bytes);

  std::uint64_t value_ = 0;
};

}  // namespace kiln
