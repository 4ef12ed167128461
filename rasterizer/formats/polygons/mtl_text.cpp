#include "rasterizer/formats/polygons/mtl_text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <vector>

#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/polygons/statements.hpp"

namespace kiln {
namespace {

template <std::size_t N>
std::string_view spelling_of(const std::string& keyword, const std::string_view (&spellings)[N]) {
  for (const std::string_view spelling : spellings) {
    if (lower_case(spelling) == keyword) return spelling;
  }
  return {};
}

// Takes up to three numbers off the front of `words`.
std::vector<double> take_numbers(std::string_view& words) {
  std::vector<double> numbers;
  for (std::string_view rest = words; numbers.size() < 3; words = rest) {
    const auto number = to_number<double>(take_word(rest));
    if (!number || !(std::abs(*number) < 1e38)) break;
    numbers.push_back(*number);
  }
  return numbers;
}

// One number stands for all three of a colour.
std::string tidy_numbers(const Statement& statement, const std::string& file) {
  std::string_view words = statement.arguments.substr(0, statement.arguments.find('#'));
  std::string_view after_first = words;
  const std::string first = lower_case(take_word(after_first));
  if (first == "spectral") return {};
  if (first == "xyz" || first == "-halo") words = after_first;
  std::vector<double> numbers = take_numbers(words);
  if (numbers.empty() || numbers.size() == 2 || (numbers.size() < 3 && !trimmed(words).empty())) {
    throw Error({file, statement.line},
                fmt::format("expected one number or three, not '{:.40}'", statement.arguments));
  }
  numbers.resize(3, double(numbers[0]));
  return fmt::format("{} {} {}", numbers[0], numbers[1], numbers[2]);
}

// Given fewer than three numbers for -o, -s or -t, tinyobjloader would take the file's name for one.
std::string tidy_map(std::string_view words) {
  std::string text;
  while (true) {
    std::string_view rest = words;
    const std::string option = lower_case(take_word(rest));
    if (!option.starts_with('-') || trimmed(rest).empty()) return text.append(trimmed(words));
    std::vector<double> numbers = take_numbers(rest);
    const std::string value = numbers.empty() ? lower_case(take_word(rest)) : "";
    numbers.resize(3, option == "-s" ? 1 : 0);
    if (option == "-s" || option == "-o") text += fmt::format("{} {} {} 0 ", option, numbers[0], numbers[1]);
    if (option == "-bm") text += fmt::format("-bm {} ", numbers[0]);
    if (option == "-clamp" && value == "on") text += "-clamp on ";
    words = rest;
  }
}

}  // namespace

std::string tidy_mtl(std::string_view text, const std::string& file) {
  constexpr std::string_view numeric[] = {"Kd", "Ks", "Ke", "Ns", "d", "Tr", "Pr", "Pm", "illum"};
  constexpr std::string_view maps[] = {"map_Kd", "map_Ke",   "map_d", "map_Pr",
                                       "map_Pm", "map_bump", "bump",  "norm"};
  std::string tidy;
  Statements statements(text, {file, 1});
  while (const Statement* statement = statements.next()) {
    if (statement->keyword == "newmtl") {
      tidy += fmt::format("newmtl {1}\nKd {0} {0} {0}\nNs {0}\nPr {0}\nPm {0}\nillum 2\n", mtl_absent,
                          statement->arguments);
    } else if (const auto keyword = spelling_of(statement->keyword, numeric); !keyword.empty()) {
      const std::string numbers = tidy_numbers(*statement, file);
      if (!numbers.empty()) tidy += fmt::format("{} {}\n", keyword, numbers);
    } else if (const auto map = spelling_of(statement->keyword, maps); !map.empty()) {
      tidy += fmt::format("{} {}\n", map, tidy_map(statement->arguments));
    }
  }
  return tidy;
}

}  // namespace kiln
