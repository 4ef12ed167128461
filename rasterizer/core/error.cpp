#include "rasterizer/core/error.hpp"

namespace kiln {
namespace {

std::string prefix(const Place& place) {
  std::string text = place.file;
  if (place.line > 0) text += ":" + std::to_string(place.line);
  if (place.column > 0) text += ":" + std::to_string(place.column);
  return text.empty() ? text : text + ": ";
}

}  // namespace

Error::Error(const Place& place, const std::string& cause) : std::runtime_error(prefix(place) + cause) {}

}  // namespace kiln
