#include "rasterizer/checker/mistakes.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <set>
#include <sstream>

#include "rasterizer/checker/changes.hpp"
#include "rasterizer/checker/later_reads.hpp"

namespace kiln::checker {
namespace {

using Kind = Block::Kind;

constexpr std::string_view plain_types =
    "float double int uint unsigned long bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 "
    "mat4 "
    "Color Texture pointer";
constexpr std::string_view per_pixel_types =
    "Float Int UInt Mask Vec2 Vec3 Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 BVec2 BVec3 BVec4 Mat2 Mat3 Mat4";

// The preprocessor keeps lines but not columns, so the token is looked for in the file.
std::size_t column_of(const Token& token) {
  std::ifstream file(*token.file);
  std::string line;
  for (int i = 0; i < token.line; ++i) std::getline(file, line);
  const auto is_in_word = [&](std::size_t i) {
    return token.is_name && i < line.size() && (std::isalnum(line[i] & 0xff) != 0 || line[i] == '_');
  };
  std::size_t found = line.find(token.text);
  while (found != std::string::npos && (is_in_word(found - 1) || is_in_word(found + token.text.size())))
    found = line.find(token.text, found + 1);
  return (found != std::string::npos ? found : line.find_first_not_of(" \t")) + 1;
}

class Rules {
 public:
  explicit Rules(const Outline& outline) : outline_(outline), t_(outline.tokens), finder_(outline) {}

  std::string report() {
    for (const Block& block : outline_.blocks) {
      if (block.is_per_pixel()) check_form(block);
    }
    for (std::size_t i = 0; i < t_.size(); ++i) {
      if (t_.is(i, "When Loop") && t_.is(i + 1, "{ (")) check_temporary(i);
    }
    // What follows would misread the body of a block that has the wrong form.
    if (messages_.empty()) {
      for (const Block& block : outline_.blocks) {
        if (!stops_pixels(block)) continue;
        check_body(block);
        check_callbacks(block);
      }
    }
    for (std::size_t i = 0; i < t_.size(); ++i) {
      if (t_.is(i, "select") && t_.is(i + 1, "(")) check_select(i);
      if (t_.is(i, "&& || and or") && !outline_.contexts[i].is_declaring) check_logic(i);
    }
    for (const Function& function : outline_.functions) check_lost_changes(function);
    for (const Span statement : outline_.expression_statements) check_has_effect(statement);

    constexpr std::size_t most_messages = 50;
    std::ostringstream text;
    std::size_t count = 0;
    for (const auto& [at, message] : messages_) {
      if (++count > most_messages) break;
      text << *t_[at].file << ':' << t_[at].line << ':' << column_of(t_[at]) << ": error: " << message
           << '\n';
    }
    return text.str();
  }

 private:
  template <class... Pieces>
  void refuse(std::size_t at, const Pieces&... pieces) {
    std::ostringstream message;
    (message << ... << pieces);
    messages_.try_emplace(at, message.str());
  }

  static const char* usage(bool is_when) {
    return is_when ? "if (When when{condition, variables...}) { ... }"
                   : "for (Loop loop{steps, variables...}; loop.next();) { ... }";
  }

  // What follows each `loop.` in the body, and some other word if the loop is handed to a function.
  std::set<std::string_view> members_used(const Block& block) const {
    std::set<std::string_view> members;
    for (std::size_t i = block.body.begin; i < std::min(block.body.end, t_.size()); ++i) {
      if (outline_.contexts[i].variable == block.variable) members.insert(t_[i + 2].text);
    }
    return members;
  }

  // A Loop with no break_if runs alike for all pixels.
  bool stops_pixels(const Block& block) const {
    if (block.kind != Kind::loop) return block.kind == Kind::when;
    const std::set<std::string_view> used = members_used(block);
    return used.size() > used.count("next") + used.count("step");
  }

  void check_form(const Block& block) {
    const bool is_when = block.kind == Kind::when;
    if (block.is_misplaced || (!is_when && !members_used(block).contains("next"))) {
      refuse(block.at, "this ", is_when ? "When" : "Loop", " is not tied to a body. Write ", usage(is_when));
    }
    if (block.else_at != 0) {
      refuse(block.else_at,
             "`else` after a When would run only if no neighbouring pixel met the condition. Keep the "
             "condition in a Mask, and write a second When on !condition");
    }
  }

  void check_temporary(std::size_t i) {
    if (outline_.contexts[i].is_declaring || outline_.structs.contains(t_[i].text)) return;
    refuse(i, "this ", t_[i].text, " has no name, so it ends before its body starts. Write ",
           usage(t_.is(i, "When")));
  }

  void check_select(std::size_t i) {
    const std::vector<Span> arguments = t_.split(t_.inside(i + 1));
    for (std::size_t k = 1; k < arguments.size(); ++k) check_side(i, arguments[k], {});
  }

  // Unlike those of bools, the && and || of Masks always work out their right side.
  void check_logic(std::size_t i) {
    const bool is_and = t_.is(i, "&& and");
    const std::string ends = std::string(is_and ? "|| or " : "") + ", ; ? : } ";
    const Span whole{t_.reach_back(i, ends + "( [ { return " + std::string(assignments)),
                     t_.find({i, t_.size()}, ends + ") ]")};
    if (is_per_pixel(whole))
      check_side(i, {i + 1, whole.end}, is_and ? guarded_by(whole) : std::vector<Span>());
  }

  bool is_per_pixel(Span expression) const {
    for (std::size_t i = expression.begin; i < expression.end; ++i) {
      const Variable* variable = outline_.contexts[i].variable;
      const auto function = outline_.functions_by_name.find(t_[i].text);
      std::string_view type = variable ? variable->type : t_[i].text;
      if (!variable && function != outline_.functions_by_name.end()) type = function->second->result;
      if (is_one_of(type, per_pixel_types) && !t_.is(i + 2, "size empty")) return true;
      if (is_one_of(type, plain_types) && t_.is(i + 1, "(")) i = t_[i + 1].partner;  // Whatever it is given.
    }
    return false;
  }

  // The code whose results are kept only where the condition holds: of a When or a select that tests it.
  std::vector<Span> guarded_by(Span condition) {
    const auto implies_it = [&](Span test) {
      if (test.begin == condition.begin) return test.end == condition.end;
      const Variable* mask = outline_.contexts[test.begin].variable;
      if (!mask || mask->initialiser.begin != condition.begin || mask->initialiser.end != condition.end)
        return false;
      const auto changes_mask = [&](const Change& change) { return change.place.root == mask; };
      return (test.size() == 1 || t_.is(test.begin + 1, "&&")) && t_.find(test, "|| or") == test.end &&
             std::ranges::none_of(finder_.changes_in({condition.end, test.begin}), changes_mask);
    };
    std::vector<Span> guarded;
    for (const Block& block : outline_.blocks) {
      if (block.kind == Kind::when && implies_it({block.arguments.begin, t_.find(block.arguments, ",")}))
        guarded.push_back(block.body);
    }
    const Function* function = outline_.contexts[condition.begin].function;
    for (std::size_t i = function ? function->body.begin : 0; function && i < function->body.end; ++i) {
      if (!t_.is(i, "select") || !t_.is(i + 1, "(")) continue;
      const std::vector<Span> arguments = t_.split(t_.inside(i + 1));
      if (arguments.size() == 3 && implies_it(arguments[0])) guarded.push_back(arguments[1]);
    }
    return guarded;
  }

  // An operand that looks as if it ran for only some pixels, and runs for all.
  void check_side(std::size_t at, Span side, std::vector<Span> guarded) {
    const Block block{.at = at, .body = side, .outer = outline_.contexts[at].block};
    guarded.emplace_back();
    for (const Change& change : finder_.changes_in(side)) {
      const Place& place = change.place;
      const bool is_in_lambda = outline_.contexts[change.at].function != outline_.contexts[at].function;
      const bool steps_index = t_.is(change.at, "++ --") && is_one_of(place.type, plain_types);
      if (is_in_lambda || steps_index || change.kind == Change::Kind::unknown) continue;
      guarded.back() = {t_.after(change.at + 1), side.end};  // The rest of the operand.
      const bool is_in_plain_sight = t_.is(at, "select") && t_.is(change.at, assignments);
      if (change.kind == Change::Kind::discard || is_in_plain_sight ||
          is_read_later(outline_, place, block, guarded)) {
        refuse(change.at, t_[at].text, " works out both sides, so `", place.text(),
               "` changes for every pixel. Use a When that lists it, or change a copy and write x = "
               "select(condition, copy, x)");
      }
    }
  }

  void check_body(const Block& block) {
    for (std::size_t i = block.body.begin; i < std::min(block.body.end, t_.size()); ++i) {
      if (t_.is(i, "return break continue goto") && leaves(i, block)) refuse_jump(i, block);
    }

    const std::vector<Place> listed =
        places_of_each(outline_, {t_.find(block.arguments, ",") + 1, block.arguments.end});
    std::set<std::string> seen;
    for (const Change& change : finder_.changes_in(block.body)) {
      const Place& place = change.place;
      if (change.kind != Change::Kind::assignment || is_listed(place, listed)) continue;
      const bool is_inner =
          place.root && place.root->home == Variable::Home::local && block.body.holds(place.root->at);
      if (!is_inner && seen.insert(place.text()).second && is_read_later(outline_, place, block))
        refuse_change(change, block);
    }
  }

  // A helper may call its caller's lambda inside a When. It can list only what it is handed.
  void check_callbacks(const Block& block) {
    const Function* helper = outline_.contexts[block.at].function;
    bool calls_back = false;
    for (std::size_t i = block.body.begin; helper && i < std::min(block.body.end, t_.size()); ++i) {
      const Variable* variable = outline_.contexts[i].variable;
      calls_back |= variable && t_.is(i + 1, "(") && std::ranges::count(helper->parameters, variable) > 0;
    }
    for (std::size_t i = 0; calls_back && i < t_.size(); ++i) {
      if (t_[i].text != helper->name || !t_.is(i + 1, "(")) continue;
      const std::vector<Place> handed = places_of_each(outline_, t_.inside(i + 1));
      for (const Change& change : finder_.changes_in(t_.inside(i + 1))) {
        const Variable* root = change.place.root;
        const bool is_by_lambda = outline_.contexts[change.at].function != outline_.contexts[i].function ||
                                  outline_.contexts[change.at].variable;
        if (change.kind == Change::Kind::assignment && is_by_lambda && !is_listed(change.place, handed) &&
            !(root && t_.inside(i + 1).holds(root->at)))
          refuse_change(change, block);
      }
    }
  }

  bool leaves(std::size_t jump, const Block& block) const {
    for (const Block* inner = outline_.contexts[jump].block; inner; inner = inner->outer) {
      if (inner == &block) return block.kind == Kind::when || t_.is(jump, "return goto");
      if (t_.is(jump, "break continue") && inner->repeats) return false;
      if (t_.is(jump, "break") && inner->kind == Kind::plain_switch) return false;
    }
    return false;  // It is in a lambda.
  }

  void refuse_jump(std::size_t i, const Block& block) {
    const char* cure = "Put the result in a listed variable, and return that at the end";
    if (t_.is(i, "break")) cure = "Make the loop a Loop, and write loop.break_if(condition)";
    if (t_.is(i, "continue goto")) cure = "Put what it skips in a When on !condition";
    refuse(i, '`', t_[i].text, "` inside a ", block.kind == Kind::when ? "When" : "Loop",
           " would also take the neighbouring pixels with it. ", cure);
  }

  bool is_listed(const Place& place, const std::vector<Place>& listed) const {
    std::set<std::string> parts;
    for (const Place& entry : listed) {
      if (contains(entry, place)) return true;
      if (entry.path.size() > place.path.size() && contains(place, entry))
        parts.insert(entry.path[place.path.size()]);
    }
    // The whole may be listed part by part.
    std::size_t count = 1;
    if (outline_.structs.contains(place.type)) count = outline_.structs.at(place.type).members.size();
    if (is_one_of(place.type, per_pixel_types) && place.type.back() <= '4') count = place.type.back() - '0';
    return !parts.empty() && parts.size() >= count;
  }

  void refuse_change(const Change& change, const Block& block) {
    const char* kind = block.kind == Kind::when ? "When" : "Loop";
    const std::string name = change.place.text();
    const int line = t_[block.at].line;
    if (is_one_of(change.place.type, plain_types)) {
      refuse(change.at, '`', name, "` is one value for all pixels, but the ", kind, " on line ", line,
             " changes it for only some. Make it a Float, Int, Mask or Vec3, and list it there");
    } else {
      refuse(change.at, '`', name, "` changes here, but the ", kind, " on line ", line,
             " does not list it, so it would change for the neighbouring pixels too. Write ", kind, ' ',
             block.variable->name, "{..., ", name, '}');
    }
  }

  void check_lost_changes(const Function& function) {
    for (const Change& change : finder_.changes_in(function.body)) {
      const Variable* root = change.place.root;
      if (change.kind == Change::Kind::discard && change.place.is_local() && change.place.path.empty() &&
          !passes_discard_on(*root)) {
        refuse(change.at, '`', root->name, "` is a copy of the fragment, so discarding it does nothing. ",
               "Declare it as Fragment&, in operator() too");
      }
      if (change.kind == Change::Kind::assignment && root && root->home == Variable::Home::global &&
          !root->is_thread_local && is_one_of(root->type, per_pixel_types) && !function.name.empty()) {
        refuse(change.at, '`', root->name, "` is global or static, so all threads would change it at once. ",
               "Make it a local variable, and pass it by reference");
      }
    }
  }

  // As `in.discard(copy.discarded)` and `in = copy` do.
  bool passes_discard_on(const Variable& copy) const {
    for (std::size_t i = copy.at; i < std::min(copy.scope_end, t_.size()); ++i) {
      const bool is_whole =
          t_.is(i - 1, "= return") && t_.is(i + 1, ";") && !outline_.contexts[i - 1].is_declaring;
      if (outline_.contexts[i].variable == &copy && (t_.is(i + 2, "discarded") || is_whole)) return true;
    }
    return false;
  }

  void check_has_effect(Span statement) {
    bool is_on_purpose = t_.find(statement, "<< >>") != statement.end;
    // A cast to void. Every C library's assert has one.
    for (std::size_t i = statement.begin; i < statement.end; ++i) is_on_purpose |= t_.is(i, "void");
    const bool computes = t_.find(statement, "( + - * / == != < > && ||") != statement.end;
    if (is_on_purpose || !computes || !finder_.changes_in(statement).empty()) return;
    refuse(
        statement.begin, "this changes nothing, and its result is not used. Assign the result, as in ",
        "x = select(condition, a, x). A function changes an argument only if it takes a reference: Vec3& p");
  }

  const Outline& outline_;
  const Tokens& t_;
  ChangeFinder finder_;
  std::map<std::size_t, std::string> messages_;  // By token, and so in the order of the file.
};

}  // namespace

std::string find_mistakes(const Outline& outline) { return Rules(outline).report(); }

}  // namespace kiln::checker
