#pragma once

#include <string>
#include <string_view>

namespace kiln::toml_file {

// toml++ recurses once for each part of a dotted key, without a limit. Throws Error for a key that lies
// deeper than the stack allows, counting the keys of the inline tables around it.
void refuse_deep_keys(std::string_view text, const std::string& file);

}  // namespace kiln::toml_file
