#include "tools/studio/channel.hpp"

#include <sys/socket.h>

#include <cerrno>

namespace kiln::studio {
namespace {

struct Lengths {
  std::size_t json, pixels;
};

bool receive_bytes(int socket, void* to, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = recv(socket, static_cast<char*>(to) + done, size - done, MSG_WAITALL);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) done += count;
  }
  return true;
}

}  // namespace

bool send_bytes(int socket, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes = bytes.subspan(count);
  }
  return true;
}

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
