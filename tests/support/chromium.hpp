#pragma once

#include <string>

#include "tests/support/shell.hpp"
#include "tests/support/skip.hpp"

namespace kiln::test {

// For bash: a headless browser that keeps off the network, with its profile in the current folder.
inline const std::string chromium_command =
    "chromium --headless --disable-gpu --no-first-run --disable-background-networking --disable-sync "
    "--disable-component-update --disable-quic $( ((EUID == 0)) && echo --no-sandbox) "
    "--user-data-dir=profile "
    "--window-size=1200,900";

}  // namespace kiln::test
