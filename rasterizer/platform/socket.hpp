#pragma once

#include <cstddef>
#include <span>

namespace kiln {

// These move all the bytes, or give false once the other side is gone.
bool send_bytes(int socket, std::span<const std::byte> bytes);
bool receive_bytes(int socket, void* to, std::size_t size);

// Lets a server listen on a port that it has only just left, but not on one that another is using.
void allow_quick_restart(int socket);

}  // namespace kiln
