#include "rasterizer/image/png_chunks.hpp"

#include <fmt/core.h>
#include <isa-l/crc.h>

#include "rasterizer/core/error.hpp"

namespace kiln::png {

namespace {

constexpr std::size_t framing = 12;  // Length, type and checksum.

Chunk chunk_at(std::string_view file, std::size_t at, const std::string& name) {
  const std::string_view rest = file.substr(at);
  if (rest.size() < framing || rest.size() - framing < read_big_endian(rest)) {
    throw Error({name}, fmt::format("the PNG is cut short: it ends inside the chunk at byte {}", at));
  }
  const std::size_t length = read_big_endian(rest);
  if (checksum(rest.substr(4, 4 + length)) != read_big_endian(rest.substr(8 + length))) {
    throw Error({name}, fmt::format("the PNG is damaged: the chunk at byte {} fails its checksum", at));
  }
  return {rest.substr(4, 4), rest.substr(8, length)};
}

}  // namespace

std::string_view header_of(std::string_view file, const std::string& name) {
  if (!file.starts_with(signature)) throw Error({name}, "not a PNG file");
  const Chunk first = chunk_at(file, signature.size(), name);
  if (first.type != "IHDR" || first.data.size() != 13) {
    throw Error({name}, "the PNG is damaged: it does not start with a header");
  }
  return first.data;
}

std::vector<Chunk> split(std::string_view file, const std::string& name) {
  std::vector<Chunk> chunks{{"IHDR", header_of(file, name)}};
  for (std::size_t at = signature.size(); chunks.back().type != "IEND";) {
    at += framing + chunks.back().data.size();
    chunks.push_back(chunk_at(file, at, name));
  }
  return chunks;
}

std::string join(const std::vector<Chunk>& chunks) {
  std::string file(signature);
  for (const Chunk& chunk : chunks) file += encode(chunk);
  return file;
}

std::string encode(const Chunk& chunk) {
  std::string bytes = big_endian(chunk.data.size());
  bytes.reserve(chunk.data.size() + 12);
  bytes.append(chunk.type).append(chunk.data);
  bytes += big_endian(checksum(std::string_view(bytes).substr(4)));
  return bytes;
}

std::string big_endian(std::uint32_t value, int bytes) {
  std::string text;
  for (int i = bytes - 1; i >= 0; --i) text += static_cast<char>(value >> (8 * i));
  return text;
}

std::uint32_t read_big_endian(std::string_view four_bytes) {
  std::uint32_t value = 0;
  for (const char byte : four_bytes.substr(0, 4)) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

std::uint32_t checksum(std::string_view bytes) {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string with_chunks(std::string_view file, const std::vector<Chunk>& extra) {
  std::vector<Chunk> chunks = split(file, "");
  chunks.insert(chunks.end() - 1, extra.begin(), extra.end());
  return join(chunks);
}

std::optional<std::string_view> find(const std::vector<Chunk>& chunks, std::string_view type,
                                     std::string_view prefix) {
  for (const Chunk& chunk : chunks) {
    if (chunk.type == type && chunk.data.starts_with(prefix)) return chunk.data.substr(prefix.size());
  }
  return std::nullopt;
}

}  // namespace kiln::png
