// A subcommand is one file, NAME_command.cpp, with a Command and a `const Registered<ThatCommand>`.
// CLI11 is slow to compile, so it stays behind Arguments and only main.cpp includes it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rasterizer/core/error.hpp"

namespace kiln::cli {

enum class Exit { success = 0, differs = 1, error = 2 };

// An option's text as a value. Each throws Error, saying what it expected.
void parse(const std::string& text, std::string& value);
void parse(const std::string& text, std::filesystem::path& value);
void parse(const std::string& text, int& value);
void parse(const std::string& text, double& value);
int parse_in_range(const std::string& text, int low, int high);

template <class T>
void parse(const std::string& text, std::optional<T>& value) {
  parse(text, value.emplace());
}
template <class T>
void parse(const std::string& text, std::vector<T>& values) {
  parse(text, values.emplace_back());
}

// Two numbers with `separator` between them, as in "640x480" or "0..59".
template <class T>
std::pair<T, T> parse_pair(const std::string& text, const std::string& separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string::npos) throw Error("expected two numbers with '" + separator + "' between them");
  std::pair<T, T> pair;
  parse(text.substr(0, at), pair.first);
  parse(text.substr(at + separator.size()), pair.second);
  return pair;
}

// What a command takes. The variables must outlive the parsing, as a Command's members do.
struct Arguments {
  using Handler = std::function<void(const std::string&)>;
  enum class Need { optional, required };

  struct Argument {
    std::string names;       // "-o,--output", or "INPUT" for a positional one.
    std::string value_name;  // Shown in the help. Empty for a flag or a positional argument.
    std::string help;
    Handler handler;  // Called for each value. An Error from it is reported under the argument's name.
    bool repeats = false;
    Need need = Need::optional;
    std::string group;

    std::string long_name() const { return names.substr(names.rfind(',') + 1); }
  };

  std::vector<Argument> all;
  std::string group = "Options";  // The heading in the help for what is added next.
  std::string examples;           // Shown at the end of the help.

  void flag(const std::string& names, bool& value, const std::string& help) {
    handle(
        names, "", [&value](const std::string&) { value = true; }, help);
  }
  void handle(const std::string& names, const std::string& value_name, Handler handler,
              const std::string& help) {
    all.push_back({names, value_name, help, std::move(handler), false, Need::optional, group});
  }
  // A vector takes the option any number of times.
  template <class T>
  void option(const std::string& names, const std::string& value_name, T& value, const std::string& help) {
    handle(
        names, value_name, [&value](const std::string& text) { parse(text, value); }, help);
    all.back().repeats = requires { value.emplace_back(); };
  }
  template <class T>
  void positional(const std::string& name, T& value, const std::string& help, Need need = Need::required) {
    option(name, "", value, help);
    all.back().need = need;
  }
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  // An exception is printed, and gives Exit::error.
  virtual Exit run() = 0;
};

struct CommandEntry {
  std::string name;
  std::string summary;
  std::unique_ptr<Command> command;
};

std::vector<CommandEntry>& commands();

template <class C>
struct Registered {
  Registered(const char* name, const char* summary) {
    commands().push_back({name, summary, std::make_unique<C>()});
  }
};

// Whether it is a terminal, and NO_COLOR is not set.
bool has_colour(std::FILE* stream);

// To stderr, in colour on a terminal.
void print_error(const std::string& message);
void print_warning(const std::string& message);

}  // namespace kiln::cli
