#pragma once

#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace kiln::test {

// Without it, reports a skip.
inline bool has_chromium() {
  const bool found = shell("/", "command -v chromium").status == 0;
  if (!found) WARN("skipped: this test needs chromium");
  return found;
}

// For bash: a headless browser that keeps off the network, with its profile in the current folder.
inline const std::string chromium_command =
    "chromium --headless --disable-gpu --no-first-run --disable-background-networking --disable-sync "
    "--disable-component-update --disable-quic $( ((EUID == 0)) && echo --no-sandbox) "
    "--user-data-dir=profile "
    "--window-size=1200,900";

}  // namespace kiln::test
