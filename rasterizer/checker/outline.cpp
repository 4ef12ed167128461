#include "rasterizer/checker/outline.hpp"

#include <algorithm>
#include <utility>

namespace kiln::checker {
namespace {

constexpr std::string_view specifiers =
    "const constexpr constinit consteval static inline extern mutable volatile thread_local typename struct "
    "class enum union friend explicit virtual";
constexpr std::string_view not_types =
    "return goto break continue case default delete new throw using typedef sizeof not and or operator this";

class Parser {
 public:
  explicit Parser(Outline& outline) : out_(outline), t_(outline.tokens) {}

  // What a file, a namespace or a struct holds.
  void definitions(Span span) {
    for (std::size_t i = span.begin; i < span.end;) i = definition({i, span.end});
  }

 private:
  using Home = Variable::Home;
  using Kind = Block::Kind;

  std::size_t definition(Span span) {
    std::size_t i = span.begin;
    if (t_.is(i, "public private protected")) return i + 2;
    if (t_.is(i, "template")) return t_.after_template(i + 1);
    if (const std::size_t end = struct_definition(i, span.end); end != i) return end;
    const std::size_t stop = t_.find(span, "; { ( = operator");
    if (t_.is(i, "namespace inline extern") && t_.is(stop, "{") &&
        (t_.find({i, stop}, "namespace") != stop || stop == i + 2)) {
      definitions(t_.inside(stop));
      return t_.after(stop);
    }
    if (t_.is(stop, "( operator") && is_function(span, stop)) return function_definition(span, stop);
    const std::size_t end = t_.find(span, ";");
    if (!declaration({i, end}, owner_.empty() ? Home::global : Home::member)) expression({i, end});
    return end + 1;
  }

  // Returns where it ends, or i if there is none.
  std::size_t struct_definition(std::size_t i, std::size_t end) {
    const std::size_t keyword = t_.is(i, "typedef") ? i + 1 : i;
    if (!t_.is(keyword, "struct class union")) return i;
    const std::size_t brace = t_.find({i, end}, "{ ; =");
    const std::size_t name = t_.find({i, brace}, ": < final") - 1;
    if (!t_.is(brace, "{")) return i;
    const Scope scope(*this, t_.after(brace));
    owner_ = t_[name == keyword && t_[t_.after(brace)].is_name ? t_.after(brace) : name].text;
    function_ = nullptr;
    block_ = nullptr;
    out_.structs[owner_].body = t_.inside(brace);
    definitions(t_.inside(brace));
    return t_.after(brace);
  }

  // Tells `Float f(Vec3 p)` from `Vec3 v(1, 2, 3)` and from a macro.
  bool is_function(Span span, std::size_t bracket) const {
    if (t_.is(bracket, "operator") || t_.is(t_.find(span, "; {"), "{")) return true;
    const Span list = t_.inside(bracket);
    if (bracket == span.begin + 1) return false;
    return list.size() == 0 || (t_[list.begin].is_name && !visible(t_[list.begin].text) &&
                                t_.find(list, "( + - / .") == list.end);
  }

  std::size_t function_definition(Span span, std::size_t first_stop) {
    const bool is_operator = t_.is(first_stop, "operator");
    std::size_t bracket = is_operator ? t_.find({t_.after(first_stop + 1), span.end}, "(") : first_stop;
    // Skips `requires (...)` and `__attribute__((...))`.
    while (t_.is(bracket - 1, "requires __attribute__ decltype alignas") && bracket < span.end)
      bracket = t_.find({t_.after(bracket), span.end}, "(");
    if (bracket >= span.end) return span.end;
    const std::size_t name = is_operator ? first_stop : bracket - 1;
    std::size_t brace = t_.find({bracket, span.end}, "{ ;");
    if (t_.find({bracket, brace}, ":") != brace) {  // A constructor, whose initialisers may have braces.
      while (t_.is(brace, "{") && t_[brace - 1].is_name) brace = t_.find({t_.after(brace), span.end}, "{ ;");
    }

    Function& function = out_.functions.emplace_back();
    function.name = is_operator && t_.is(name + 1, "(") ? "operator()" : t_[name].text;
    function.owner = t_.is(name - 1, "::") ? t_[name - 2].text : owner_;
    function.result = t_[name - (t_.is(name - 1, "::") ? 3 : 1)].text;
    function.returns_reference = t_.is(name - 1, "& *") && t_.find({span.begin, name}, "const") == name;
    out_.functions_by_name.emplace(function.name, &function);
    parameters_and_body(function, bracket, brace);
    return t_.after(brace);
  }

  void parameters_and_body(Function& function, std::size_t bracket, std::size_t brace) {
    function.whole = {bracket, t_.after(brace)};
    const Scope scope(*this, function.whole.end);
    function_ = &function;
    block_ = nullptr;
    const Span list = t_.is(bracket, "(") ? t_.inside(bracket) : Span();
    for (std::size_t i = list.begin; i < list.end;) {
      Variable parameter;
      const std::size_t start = i;
      i = after_marks(after_type(i, parameter), parameter);
      parameter.is_pointer |= t_.is(i + 1, "[");
      const std::size_t end = t_.find({std::max(i, start), list.end}, ",");
      if (const std::size_t equals = t_.find({i, end}, "="); equals != end) mark({equals, end}, true);
      mark({start, std::min(i + 1, end)}, true);
      function.parameters.push_back(&declare(parameter, i));
      i = end + 1;
    }
    if (!t_.is(brace, "{")) return;
    function.body = t_.inside(brace);
    statements(function.body);
  }

  void statements(Span span) {
    const Scope scope(*this, span.end);
    for (std::size_t i = span.begin; i < span.end;) i = statement({i, span.end});
  }

  // Parses the first statement of the span, and returns where it ends.
  std::size_t statement(Span span) {
    const std::size_t i = span.begin;
    if (i >= span.end) return span.end;
    if (t_.is(i, "{")) statements(t_.inside(i));
    if (t_.is(i, "{ ; else try") || (t_.is(i, "[") && t_.is(i + 1, "["))) {
      return t_.is(i, "[") ? statement({t_.after(i), span.end}) : t_.after(i);
    }
    if (t_.is(i, "catch")) return t_.after(i + 1);
    if (t_.is(i, "case") || t_.is(i + 1, ":")) return t_.find(span, ":") + 1;
    if (t_.is(i, "if for while switch do")) return control_statement(span);
    if (const std::size_t end = struct_definition(i, span.end); end != i) return end;

    const Span whole{i, t_.find(span, ";")};
    if (!declaration(whole, Home::local)) {
      expression(whole);
      if (!t_.is(i, not_types) || t_.is(i, "this")) out_.expression_statements.push_back(whole);
    } else if (Block* block = open_per_pixel_block()) {
      // On its own it lasts to the closing brace, which is right only if one statement is left.
      block->body = {whole.end + 1, span.end};
      const std::size_t end = statement(block->body);
      block->is_misplaced = end != span.end || block->body.size() == 0;
      return end;
    }
    return whole.end + 1;
  }

  std::size_t control_statement(Span span) {
    const std::size_t keyword = span.begin, bracket = keyword + (t_.is(keyword + 1, "constexpr") ? 2 : 1);
    const bool is_if = t_.is(keyword, "if"), has_header = !t_.is(keyword, "do");
    if (has_header && !t_.is(bracket, "(")) return bracket;
    const Scope scope(*this, span.end);
    const std::size_t first_variable = visible_.size();
    const Span header = has_header ? t_.inside(bracket) : Span{bracket, bracket};
    const Span first{header.begin, t_.find(header, ";")};

    const bool declares = declaration(first, Home::local);
    Block* block = declares ? open_per_pixel_block() : nullptr;
    if (!block && !is_if)
      block = &open_block(t_.is(keyword, "switch") ? Kind::plain_switch : Kind::plain_loop);
    expression({declares ? first.end : first.begin, header.end});

    const std::size_t body = has_header ? header.end + 1 : bracket;
    std::size_t end = statement({body, span.end});
    if (block) {
      block->body = {block->is_per_pixel() ? first.end : keyword, end};
      block->repeats = t_.is(keyword, "for while do");
      block->is_misplaced =
          block->is_per_pixel() && (t_.is(body, ";") || (block->kind == Kind::loop && is_if));
    }
    if (is_if && t_.is(end, "else")) {
      const bool tests_when =
          block_ && block_->kind == Kind::when && t_.text(header) == block_->variable->name;
      if (block || tests_when) block_->else_at = end;
      end = statement({end + 1, span.end});
    }
    for (std::size_t k = first_variable; k < visible_.size(); ++k) visible_[k]->scope_end = end;
    return end;
  }

  Block& open_block(Kind kind) {
    block_ = &out_.blocks.emplace_back(Block{.kind = kind, .outer = block_});
    return *block_;
  }

  // If the latest variable is a When or a Loop: `When when{...}` or `auto when = When{...}`.
  Block* open_per_pixel_block() {
    const Variable& variable = *visible_.back();
    std::size_t type = variable.initialiser.begin;
    while (t_.is(type + 1, "::")) type += 2;
    const bool is_assigned = t_.is(type, "When Loop") && t_.is(type + 1, "{ (");
    const std::string_view name = is_assigned ? t_[type].text : variable.type;
    if (!is_one_of(name, "When Loop") || out_.structs.contains(name) || variable.is_reference) return nullptr;
    if (is_assigned) out_.contexts[type].is_declaring = true;
    Block& block = open_block(name == "When" ? Kind::when : Kind::loop);
    block.at = variable.at;
    block.variable = &variable;
    block.arguments = is_assigned ? t_.inside(type + 1) : variable.initialiser;
    return &block;
  }

  // Reads `static const std::array<Float, 3>`.
  std::size_t after_type(std::size_t i, Variable& variable) const {
    for (; t_.is(i, specifiers) || (t_.is(i, "[") && t_.is(i + 1, "[")); i = t_.after(i)) {
      variable.is_const |= t_.is(i, "const constexpr");
      variable.is_mutable |= t_.is(i, "mutable");
      variable.is_thread_local |= t_.is(i, "thread_local");
      if (t_.is(i, "static thread_local")) variable.home = Home::global;
    }
    while (t_.is(i, "unsigned signed long short") && t_.is(i + 1, "int long short char double")) ++i;
    if (t_.is(i, "::")) ++i;
    while (t_[i].is_name && !t_.is(i, not_types)) {
      variable.type = t_[i].text;
      const std::size_t end = t_.is(i, "decltype") ? t_.after(i + 1) : t_.after_template(i + 1);
      variable.is_pointer |= t_.is(i, "span reference_wrapper");
      if (is_one_of(variable.type, "array span vector") && end > i + 1) after_type(i + 2, variable);
      if (!t_.is(end, "::")) return end;
      i = end + 1;
    }
    return i;
  }

  std::size_t after_marks(std::size_t i, Variable& variable) const {
    for (; t_.is(i, "& && * const ..."); ++i) {
      variable.is_const |= t_.is(i, "const") && !variable.is_pointer;
      variable.is_reference |= t_.is(i, "& &&");
      variable.is_pointer |= t_.is(i, "*");
    }
    return i;
  }

  // Returns false if the span declares nothing.
  bool declaration(Span span, Home home) {
    if (visible(t_[span.begin].text) && !t_[span.begin + 1].is_name) return false;
    Variable common{.home = home};
    const std::size_t first = after_type(span.begin, common);
    bool declares = false;
    for (std::size_t i = first; i < span.end && !common.type.empty(); declares = true) {
      Variable variable = common;
      const std::size_t name = after_marks(i, variable);
      const bool is_binding = common.type == "auto" && t_.is(name, "[");
      std::size_t next = t_.after(name);
      while (t_.is(next, "[")) next = t_.after(next);
      if (name >= span.end || !(t_[name].is_name || is_binding) ||
          (next < span.end && !t_.is(next, "= ( { , :")))
        break;

      std::size_t end = next;
      while (end < span.end && !t_.is(end, ",")) end = std::max(t_.after(end), after_call_template(end));
      mark({declares ? i : span.begin, std::min(next + 1, span.end)}, true);
      variable.initialiser = t_.is(next, "( {") ? t_.inside(next) : Span{next + 1, end};
      if (t_.is(next, ":")) variable.part = "[]";
      variable.lambda = expression(variable.initialiser);
      if (variable.type == "auto" && !is_binding) deduce_type(variable);
      int position = 0;
      for (const Span bound : is_binding ? t_.split(t_.inside(name)) : std::vector{Span{name, name + 1}}) {
        if (is_binding) variable.part = '[' + std::to_string(position++) + ']';
        declare(variable, bound.begin);
      }
      i = end + 1;
    }
    return declares;
  }

  // From an initialiser such as `Hit{...}`, `0.5f`, `&x` or `other`.
  void deduce_type(Variable& variable) const {
    const Span value = variable.initialiser;
    if (value.size() == 0) return;
    variable.is_pointer |= t_.is(value.begin, "&") || t_.text(value).starts_with("std::ref(");
    if (t_.is(value.begin + 1, "( {") && out_.structs.contains(t_[value.begin].text)) {
      variable.type = t_[value.begin].text;
      variable.initialiser = t_.inside(value.begin + 1);
    } else if (const Variable* other = out_.contexts[value.begin].variable; other && value.size() == 1) {
      variable.type = other->type;
      variable.is_pointer |= other->is_pointer;
      variable.lambda = other->lambda;
    } else if (value.size() == 1 && (!t_[value.begin].is_name || t_.is(value.begin, "true false"))) {
      variable.type = "float";  // Or another plain type.
    }
  }

  // The commas of `std::array<Float, 2>{...}` do not end an initialiser.
  std::size_t after_call_template(std::size_t i) const {
    const std::size_t end = t_.after_template(i);
    return t_.is(end, "( { ::") ? end : i;
  }

  Variable& declare(const Variable& description, std::size_t name) {
    Variable& variable = out_.variables.emplace_back(description);
    variable.at = name;
    if (t_[name].is_name) variable.name = t_[name].text;
    variable.scope_end = scope_end_;
    variable.function = function_;
    if (variable.home == Home::member) out_.structs[owner_].members.push_back(&variable);
    visible_.push_back(&variable);
    by_name_[variable.name].push_back(&variable);
    return variable;
  }

  const Variable* visible(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() || found->second.empty() ? nullptr : found->second.back();
  }

  void mark(Span span, bool is_declaring) {
    for (std::size_t i = span.begin; i < std::min(span.end, t_.size()); ++i) {
      const bool names_variable = !is_declaring && t_[i].is_name && !t_.is(i - 1, ". -> ::");
      out_.contexts[i] = {names_variable ? visible(t_[i].text) : nullptr, function_, block_, is_declaring};
    }
  }

  // Returns the lambda that it is, if it is one.
  const Function* expression(Span span) {
    const Function* whole = nullptr;
    for (std::size_t i = span.begin; i < span.end; ++i) {
      mark({i, i + 1}, false);
      const bool follows_value = (t_[i - 1].is_name && !t_.is(i - 1, "return")) || t_.is(i - 1, ") ]");
      if (!t_.is(i, "[") || (follows_value && i != span.begin)) continue;
      const std::size_t brace = t_.find({i, span.end}, "{ ; ) ] }");
      if (!t_.is(brace, "{") || brace == span.end) continue;
      for (std::size_t k = i; k < t_.after(i); ++k) {
        mark({k, k + 1}, false);
        out_.contexts[k].is_declaring = true;  // The = of a capture assigns nothing.
      }
      Function& lambda = out_.functions.emplace_back();
      lambda.owner = function_ ? function_->owner : owner_;
      if (t_.find({i, brace}, "mutable") != brace) {
        lambda.captures = t_.inside(i);
        lambda.closure = &out_.variables.emplace_back(Variable{.at = i, .function = function_});
      }
      parameters_and_body(lambda, t_.after_template(t_.after(i)), brace);
      if (i == span.begin && t_.after(brace) == span.end) whole = &lambda;
      i = t_[brace].partner;
    }
    return whole;
  }

  // Puts the parser's state back when it goes, and forgets the variables that were declared meanwhile.
  class Scope {
   public:
    Scope(Parser& parser, std::size_t end)
        : p_(parser), end_(std::exchange(parser.scope_end_, end)), count_(parser.visible_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      for (; p_.visible_.size() > count_; p_.visible_.pop_back())
        p_.by_name_[p_.visible_.back()->name].pop_back();
      p_.scope_end_ = end_;
      p_.owner_ = owner_;
      p_.function_ = function_;
      p_.block_ = block_;
    }

   private:
    Parser& p_;
    std::size_t end_, count_;
    std::string_view owner_ = p_.owner_;
    const Function* function_ = p_.function_;
    Block* block_ = p_.block_;
  };

  Outline& out_;
  const Tokens& t_;
  std::vector<Variable*> visible_;
  std::map<std::string_view, std::vector<const Variable*>> by_name_;
  std::size_t scope_end_ = t_.size();
  std::string_view owner_;
  const Function* function_ = nullptr;
  Block* block_ = nullptr;
};

}  // namespace

Outline::Outline(std::string_view preprocessed) : tokens(preprocessed), contexts(tokens.size()) {
  Parser(*this).definitions({0, tokens.size()});
}

const Variable* Outline::member(std::string_view type, std::string_view name) const {
  const auto found = structs.find(type);
  if (found == structs.end()) return nullptr;
  for (const Variable* member : found->second.members) {
    if (member->name == name) return member;
  }
  return nullptr;
}

}  // namespace kiln::checker
