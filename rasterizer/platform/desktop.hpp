#pragma once

#include <string>

namespace kiln {

// Whether windows can be opened.
bool has_desktop();
// Asks the user's browser to show the page. Nothing tells whether it did.
void open_in_browser(const std::string& address);

}  // namespace kiln
