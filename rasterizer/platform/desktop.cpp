#include "rasterizer/platform/desktop.hpp"

#include <cstdlib>

#include "rasterizer/platform/child.hpp"

namespace kiln {

bool has_desktop() { return std::getenv("DISPLAY") || std::getenv("WAYLAND_DISPLAY"); }

// In a session of its own, so that Ctrl-C spares it.
void open_in_browser(const std::string& address) {
  Child({"sh", "-c", R"(setsid --fork xdg-open "$0" >/dev/null 2>&1 3>&-)", address}).wait_for_end();
}

}  // namespace kiln
