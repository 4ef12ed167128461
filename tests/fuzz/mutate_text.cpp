// Random bytes mostly break a text's syntax, and so test only the parser. Half of the time, this changes a
// whole number or word instead, which reaches the code behind the parser.
#include <algorithm>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

constexpr std::string_view awkward_numbers[] = {
    "0",     "1",     "2",      "3",    "-1",   "0.5",   "-0.0",       "180",         "256",       "65536",
    "1e-45", "1e-30", "1e-320", "1e-7", "1e7",  "1e15",  "1e19",       "1e30",        "-1e30",     "9e37",
    "1e308", "nan",   "inf",    "5121", "5125", "16384", "2147483647", "-2147483648", "4294967296"};

std::vector<std::string_view> words_of(std::string_view text) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.' || c == '-'; };
  std::vector<std::string_view> words;
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), in_word)) != text.end();) {
    const auto end = std::find_if_not(at, text.end(), in_word);
    words.emplace_back(at, end);
    at = end;
  }
  return words;
}

bool is_number(std::string_view word) { return word[0] == '-' || (word[0] >= '0' && word[0] <= '9'); }

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  std::mt19937 random(seed);
  std::string text(data, data + size);
  const std::vector<std::string_view> words = words_of(text);
  if (words.empty() || random() % 2 == 0) return LLVMFuzzerMutate(data, size, room);

  const std::string_view word = words[random() % words.size()];
  const std::string other(is_number(word) ? awkward_numbers[random() % std::size(awkward_numbers)]
                                          : words[random() % words.size()]);
  text.replace(word.data() - text.data(), word.size(), other);
  return text.copy(reinterpret_cast<char*>(data), room);
}
