// Usage: header_writer HEADER NAMESPACE FUNCTION
// kiln_add_effects() links this with a target's effects. It writes their parameter tables as plain structs,
// since the functors themselves are compiled once for each instruction set and a program cannot include them.
#include <algorithm>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <set>

#include "rasterizer/core/effect_code.hpp"
#include "rasterizer/core/param_forms.hpp"

extern "C" const void* kiln_module_contents();

namespace kiln {
namespace {

constexpr std::string_view keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t "
    "class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
    "decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "inline"
    " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch"
    " template this thread_local throw true try typedef typeid typename union unsigned using virtual void "
    "volatile"
    " wchar_t while xor xor_eq ";

bool is_plain(unsigned char letter) { return std::isalnum(letter) || letter == '_'; }

// The names of one struct, enum or namespace.
class Scope {
 public:
  // The nearest identifier to the text that is still free.
  std::string add(std::string text) {
    std::ranges::replace_if(text, std::not_fn(is_plain), '_');
    if (text.empty() || std::isdigit(text[0])) text.insert(0, "_");
    while (keywords.find(' ' + text + ' ') != std::string::npos || !taken_.insert(text).second) text += '_';
    return text;
  }

 private:
  std::set<std::string> taken_;
};

// "blend_mode" gives "BlendMode".
std::string capitalised(std::string_view name) {
  std::string text;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '_') text += i == 0 || name[i - 1] == '_' ? char(std::toupper(name[i])) : name[i];
  }
  return text;
}

std::string unqualified_name(const Record& record) {
  const std::string name = record.name;
  return name.substr(name.rfind(':') + 1);
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char letter : text) {
    const auto digit = [&](int shift) { return char('0' + (letter >> shift & 7)); };
    literal +=
        is_plain(letter) ? std::string(1, char(letter)) : std::string{'\\', digit(6), digit(3), digit(0)};
  }
  return literal + '"';
}

// A newline would end the comment, and a backslash could continue it.
std::string comment(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == '\\'; }, ' ');
  return "// " + text + "\n";
}

// A member that is not set keeps the effect's default. A list or a record can say that without an optional.
std::string member_type(const std::string& value_type, const Param& param, const Record& owner) {
  if (param.shape == ParamShape::single && param.record) return value_type;
  if (param.shape != ParamShape::list) return "::std::optional<" + value_type + ">";
  List<std::byte> defaults;
  std::memcpy(&defaults, static_cast<const std::byte*>(owner.defaults) + param.offset, sizeof defaults);
  const std::string list = "::std::vector<" + value_type + ">";
  return defaults.empty() ? list : "::std::optional<" + list + ">";
}

std::string enum_text(const std::string& name, const Param& param) {
  Scope scope;
  std::string values;
  for (const std::string& choice : choices_of(param))
    values += (values.empty() ? "" : ", ") + scope.add(choice);
  return "enum class " + name + " { " + values + " };\n";
}

// `last_line` goes after the members.
std::string struct_text(const std::string& name, const Record& record, const std::string& indent,
                        const std::string& last_line = "") {
  const std::string inside = indent + "  ";
  Scope scope;
  scope.add(name);
  std::map<const Record*, std::string> record_types;
  std::string text = indent + "struct " + name + " {\n", members;
  for (const Param& param : record.params) {
    const std::string member = scope.add(param.name);
    std::string type = form_of(param).program_type;
    if (param.type == ParamType::choice) {
      type = scope.add(capitalised(member));
      text += inside + enum_text(type, param);
    } else if (param.record) {
      if (!record_types.contains(param.record)) {
        record_types[param.record] = scope.add(unqualified_name(*param.record));
        text += struct_text(record_types[param.record], *param.record, inside);
      }
      type = record_types[param.record];
    }
    text += inside + member_type(type, param, record) + " " + member + "{};  " + comment(param.help);
    members += (members.empty() ? "" : ", ") + member;
  }
  text += "\n" + inside + "auto kiln_members() const { return ::std::tie(" + members + "); }\n";
  return text + (last_line.empty() ? "" : inside + last_line) + indent + "};\n";
}

std::string header_text(const std::string& space, const std::string& function) {
  std::vector<const EffectCode*> effects;
  for (const auto* code = static_cast<const EffectCode*>(kiln_module_contents()); code; code = code->next)
    effects.push_back(code);
  std::ranges::sort(effects, {}, [](const EffectCode* code) { return std::string_view(code->name); });

  std::string text =
      "// Generated by kiln_add_effects(). A parameter that is not set keeps its default.\n"
      "#pragma once\n\n#include \"rasterizer/scene/effect_params.hpp\"\n\n"
      "namespace kiln {\nconst EffectCode* " +
      function + "(Variant variant);\n}\n\nnamespace " + space + " {\n\n";
  Scope scope;
  for (const EffectCode* effect : effects) {
    text += comment(effect->summary);
    text += struct_text(scope.add(unqualified_name(effect->uniforms)), effect->uniforms, "",
                        "static constexpr ::kiln::LinkedEffect kiln_effect{::kiln::" + function + ", " +
                            string_literal(effect->name) + "};\n");
    text += "\n";
  }
  return text + "}\n";
}

}  // namespace
}  // namespace kiln

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ofstream header(argv[1]);
  header << kiln::header_text(kiln::Scope().add(argv[2]), argv[3]) << std::flush;
  if (!header) std::cerr << argv[1] << ": cannot be written\n";
  return header ? 0 : 1;
}
