// What -o and --format ask for.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace kiln::cli {

enum class Format { png, apng, rgba, npy, exr };

// Whether it holds a view's numbers, or linear light, and not a picture's bytes.
constexpr bool holds_numbers(Format format) { return format == Format::npy || format == Format::exr; }

// Throws Error for a name that is none of them.
Format parse_format(const std::string& name);

// A path in which {name}, {ext} and {dir} stand for parts of the input's, and a run of # in the file's name
// for the frame's number. "-" is standard output.
class OutputPattern {
 public:
  // Without a format, it follows from the extension. Throws Error for one that kiln does not write.
  OutputPattern(const std::string& pattern, std::optional<Format> format);

  Format format() const { return format_; }
  bool is_stdout() const { return before_ == "-" && !is_numbered(); }
  bool is_numbered() const { return digits_ > 0; }

  std::filesystem::path path(const std::filesystem::path& input, int frame = 0) const;

 private:
  std::string before_, after_;  // The frame's number.
  std::size_t digits_ = 0;
  Format format_ = Format::png;
};

}  // namespace kiln::cli
