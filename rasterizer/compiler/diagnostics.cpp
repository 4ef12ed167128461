#include "rasterizer/compiler/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <optional>
#include <sstream>

#include "rasterizer/compiler/hints.hpp"
#include "rasterizer/platform/shown_path.hpp"

namespace kiln::compiler {
namespace {

// "file:line:column: kind: message". GCC's "required from here" has no kind.
struct OutputLine {
  Diagnostic diagnostic;
  enum class Kind { problem, note, context } kind = Kind::context;
};

std::optional<OutputLine> parse_line(const std::string& text) {
  if (!text.starts_with('/')) return std::nullopt;
  for (std::size_t colon = text.find(':'); colon != std::string::npos; colon = text.find(':', colon + 1)) {
    OutputLine line;
    Diagnostic& found = line.diagnostic;
    int length = 0;
    std::sscanf(text.c_str() + colon, ":%9d:%9d: %n", &found.line, &found.column, &length);
    if (length == 0) continue;
    found.file = text.substr(0, colon);
    found.message = text.substr(colon + length);
    for (const std::string_view label : {"fatal error: ", "error: ", "warning: ", "note: "}) {
      if (!found.message.starts_with(label)) continue;
      found.message.erase(0, label.size());
      found.is_error = label.ends_with("error: ");
      line.kind = label == "note: " ? OutputLine::Kind::note : OutputLine::Kind::problem;
      break;
    }
    return line;
  }
  return std::nullopt;
}

std::string line_of(const std::filesystem::path& file, int number) {
  std::ifstream stream(file);
  std::string line;
  for (int i = 0; i < number; ++i) {
    if (!std::getline(stream, line)) return "";
  }
  return line.substr(0, line.find('\r'));
}

// Blanks as wide as the text: tabs stay, and a character of several bytes counts once.
std::string blanked(std::string_view text) {
  std::string blanks;
  for (const char c : text) {
    if ((c & 0xc0) != 0x80) blanks += c == '\t' ? '\t' : ' ';
  }
  return blanks;
}

}  // namespace

std::string Diagnostic::text() const {
  constexpr std::size_t longest_quote = 200;
  std::string result = fmt::format("{}:{}:{}: {}", shown_path(file), line, column, message);
  const std::string code = line_of(file, line);
  if (!code.empty() && code.size() <= longest_quote) {
    result +=
        fmt::format("\n{:5} | {}\n      | {}^", line, code, blanked(code.substr(0, std::max(column, 1) - 1)));
  }
  const std::string hint = is_error ? hint_for(message, code) : "";
  return hint.empty() ? result : result + "\n  hint: " + hint;
}

std::vector<Diagnostic> read_diagnostics(
    const std::string& output, const std::function<bool(const std::filesystem::path&)>& is_authors) {
  constexpr std::size_t most_diagnostics = 50;
  std::vector<Diagnostic> found;
  const auto add = [&](Diagnostic problem, const Diagnostic& place) {
    const auto says_as_much = [&](const Diagnostic& other) {
      return other.line == place.line && other.file == place.file && other.is_error >= problem.is_error;
    };
    if (std::any_of(found.begin(), found.end(), says_as_much)) return;
    found.push_back(
        {problem.is_error, place.file, place.line, place.column, with_shader_names(problem.message)});
  };

  // GCC gives the way into a template before the problem, and Clang after it. Both start from the inside.
  std::optional<Diagnostic> way_in, unplaced;
  std::istringstream lines(output);
  for (std::string text; found.size() < most_diagnostics && std::getline(lines, text);) {
    const std::optional<OutputLine> line = parse_line(text);
    if (!line) continue;
    const Diagnostic& here = line->diagnostic;
    const bool is_own = is_authors(here.file);
    if (line->kind == OutputLine::Kind::problem) {
      unplaced.reset();
      if (is_own) {
        add(here, here);
      } else if (here.is_error && way_in) {
        add(here, *way_in);
      } else if (here.is_error) {
        unplaced = here;
      }
      way_in.reset();
    } else if (is_own && line->kind == OutputLine::Kind::note && unplaced) {
      add(*unplaced, here);
      unplaced.reset();
    } else if (is_own && line->kind == OutputLine::Kind::context && !way_in) {
      way_in = here;
    }
  }
  return found;
}

}  // namespace kiln::compiler
