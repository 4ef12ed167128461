// A TOML file whose values know their own name and place, so that every complaint can point at them.
// toml++ is slow to compile and stays behind this header.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/core/error.hpp"

namespace kiln::toml_file {

// A view of one value in a Document.
class Field {
 public:
  enum class Kind { number, boolean, text, array, table, date };

  Field(const void* node, std::string_view key) : node_(node), key_(key) {}

  // An array's items go by the array's key.
  std::string_view key() const { return key_; }
  Field renamed(std::string_view key) const { return {node_, key}; }
  Kind kind() const;
  Place place() const;
  // Whether an override made it, and not the file.
  bool is_override() const;

  // Each throws Error if the value is of another kind.
  double number() const;
  bool boolean() const;
  const std::string& text() const;
  std::vector<Field> items() const;
  std::vector<Field> entries() const;  // Of a table, in the file's order.

  [[noreturn]] void fail(const std::string& cause) const { throw Error(place(), cause); }
  // Throws "'KEY' must be WHAT, not VALUE".
  [[noreturn]] void must_be(std::string_view what) const;

 private:
  const void* node_;
  std::string_view key_;
};

class Document {
 public:
  // Throws Error for bad syntax.
  Document(std::string_view text, const std::string& file);
  ~Document();

  // Applies KEY=VALUE. The key's parts are separated by dots, and an array's item goes by its number or its
  // name. A value that is not valid TOML is taken as text, which spares the shell a level of quotes.
  // Messages call it `spelling`, or else "--set KEY=VALUE".
  void set(const std::string& assignment, const std::string& spelling = "");
  // The same for a value that is text whatever it looks like.
  void set_text(const std::string& key, const std::string& text);

  Field root() const;

 private:
  struct Tree;

  std::unique_ptr<Tree> tree_;
};

}  // namespace kiln::toml_file
