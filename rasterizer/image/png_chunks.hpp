// The container of a PNG file: a signature, then chunks that each carry a checksum.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

struct Chunk {
  std::string_view type;  // Four letters.
  std::string_view data;
};

// Every chunk from IHDR to IEND. Throws an Error that starts with `name` if the file is cut short or damaged.
std::vector<Chunk> split(std::string_view file, const std::string& name);
// The data of IHDR alone.
std::string_view header_of(std::string_view file, const std::string& name);
std::string join(const std::vector<Chunk>& chunks);

// One chunk as it stands in a file.
std::string encode(const Chunk& chunk);
std::string big_endian(std::uint32_t value, int bytes = 4);
std::uint32_t read_big_endian(std::string_view four_bytes);
std::uint32_t checksum(std::string_view bytes);

// Adds chunks at the end of a file. Viewers skip a type they do not know if it starts with a small letter.
std::string with_chunks(std::string_view file, const std::vector<Chunk>& extra);
// What follows `prefix` in the first chunk of that type that starts with it.
std::optional<std::string_view> find(const std::vector<Chunk>& chunks, std::string_view type,
                                     std::string_view prefix = "");

}  // namespace kiln::png
