#include "tools/studio/channel.hpp"

#include "rasterizer/platform/socket.hpp"

namespace kiln::studio {
namespace {

struct Lengths {
  std::size_t json, pixels;
};

}  // namespace

bool send_message(int socket, std::string_view json, std::span<const std::byte> pixels) {
  const Lengths lengths{json.size(), pixels.size()};
  return send_bytes(socket, std::as_bytes(std::span(&lengths, 1))) &&
         send_bytes(socket, std::as_bytes(std::span(json))) && send_bytes(socket, pixels);
}

std::optional<Message> receive_message(int socket) {
  Lengths lengths{};
  if (!receive_bytes(socket, &lengths, sizeof lengths)) return std::nullopt;
  Message message{std::string(lengths.json, '\0'), std::shared_ptr<char[]>(new char[lengths.pixels]),
                  lengths.pixels};
  const bool is_whole = receive_bytes(socket, message.json.data(), lengths.json) &&
                        receive_bytes(socket, message.pixels.get(), lengths.pixels);
  return is_whole ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace kiln::studio
