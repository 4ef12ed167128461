#pragma once

#include <nlohmann/json.hpp>

namespace kiln::studio {

using Json = nlohmann::ordered_json;

// Files' names and sources need not be UTF-8, as JSON must be.
inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kiln::studio
