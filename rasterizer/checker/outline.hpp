// A rough parse of a shader: its structs, functions, variables and blocks. It knows types only by name, and
// passes over what it does not understand.
#pragma once

#include <map>

#include "rasterizer/checker/tokens.hpp"

namespace kiln::checker {

struct Function;

struct Variable {
  enum class Home { local, member, global };  // A static local counts as global.

  std::size_t at = 0;
  std::string_view name, type;  // The type without its namespace; of an array, the element's.
  Home home = Home::local;
  bool is_const = false;
  bool is_mutable = false;
  bool is_reference = false;
  bool is_pointer = false;  // Also a span, or an array that is a parameter.
  bool is_thread_local = false;
  Span initialiser;
  std::string part;  // Which part of the initialiser it names, in `for (auto& x : xs)` or `auto& [a, b] =`.
  std::size_t scope_end = 0;
  const Function* function = nullptr;
  const Function* lambda = nullptr;  // If it holds one.
};

struct Function {
  std::string_view name, owner;  // The owner is the struct that it is a member of.
  std::vector<const Variable*> parameters;
  std::string_view result;  // The last word of its return type.
  Span whole, body;         // A declaration has no body.
  bool returns_reference = false;
  // Of a mutable lambda: its captures, and the unnamed object that holds those that are copies.
  Span captures;
  const Variable* closure = nullptr;
};

struct Struct {
  Span body;
  std::vector<const Variable*> members;
};

// A statement that `break` can leave, or that runs for only some pixels.
struct Block {
  enum class Kind { when, loop, plain_loop, plain_switch };

  Kind kind = Kind::plain_loop;
  std::size_t at = 0;
  const Variable* variable = nullptr;  // The When or Loop.
  Span arguments, body;
  bool repeats = false;
  bool is_misplaced = false;  // It outlives the statement that it was meant for.
  std::size_t else_at = 0;
  const Block* outer = nullptr;  // In the same function.

  bool is_per_pixel() const { return kind == Kind::when || kind == Kind::loop; }
};

// What is known of one token.
struct Context {
  const Variable* variable = nullptr;  // That it names.
  const Function* function = nullptr;  // The innermost that it is in.
  const Block* block = nullptr;        // Likewise.
  bool is_declaring = false;           // It is part of a declaration, and not of an expression.
};

struct Outline {
  explicit Outline(std::string_view preprocessed);

  const Variable* member(std::string_view type, std::string_view name) const;

  Tokens tokens;
  std::vector<Context> contexts;
  std::deque<Variable> variables;
  std::deque<Function> functions;
  std::multimap<std::string_view, const Function*> functions_by_name;
  std::map<std::string_view, Struct> structs;
  std::deque<Block> blocks;
  std::vector<Span> expression_statements;
};

}  // namespace kiln::checker
