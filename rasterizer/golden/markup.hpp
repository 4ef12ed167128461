#pragma once

#include <string>
#include <string_view>

namespace kiln::golden {

// Any bytes as text for HTML or XML, also inside a quoted attribute.
// What XML cannot hold, control characters and broken UTF-8, becomes U+FFFD.
std::string escape_markup(std::string_view text);

}  // namespace kiln::golden
