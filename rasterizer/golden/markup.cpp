#include "rasterizer/golden/markup.hpp"

#include <bit>

namespace kiln::golden {
namespace {

// The length of the character that `text` starts with, or 0 if XML does not allow it.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = std::countl_one(lead);
  if (length == 0) return lead >= ' ' || lead == '\n' || lead == '\t' ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7f >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr char32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_character =
      code < 0xd800 || (code >= 0xe000 && code < 0xfffe) || (code > 0xffff && code < 0x110000);
  return code >= smallest[length] && is_character ? length : 0;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 0) {
      escaped += "\uFFFD";
    } else if (std::string_view("&<>\"'").find(text[0]) != std::string_view::npos) {
      escaped += "&#" + std::to_string(text[0]) + ";";
    } else {
      escaped += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return escaped;
}

}  // namespace kiln::golden
