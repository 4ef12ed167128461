#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/studio/server/supervisor.hpp"

namespace kiln::studio {

// Serves the page on 127.0.0.1 until the process ends. Port 0 is any that is free; without a port it tries
// the usual one first. `ready` is given the page's address. Throws Error if the port is taken.
void serve(Supervisor& supervisor, std::optional<int> port,
           const std::function<void(const std::string&)>& ready);

}  // namespace kiln::studio
