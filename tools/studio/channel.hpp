// What the server and its worker say to each other over a socket.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kiln::studio {

// Set for a `kiln studio` that is to be the worker.
constexpr const char* worker_variable = "KILN_STUDIO_WORKER";

// JSON, and a frame's pixels if there are any.
struct Message {
  std::string json;
  std::shared_ptr<char[]> pixels;
  std::size_t pixel_bytes = 0;
};

// These give false, or nothing, once the other side is gone.
bool send_message(int socket, std::string_view json, std::span<const std::byte> pixels = {});
std::optional<Message> receive_message(int socket);

}  // namespace kiln::studio
