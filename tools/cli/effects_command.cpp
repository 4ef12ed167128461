#include <fmt/format.h>

#include <array>

#include "effects/builtin.hpp"
#include "rasterizer/compiler/shader_file.hpp"
#include "rasterizer/scene/choice_names.hpp"
#include "rasterizer/scene/uniforms.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/toml_text.hpp"

namespace kiln::cli {
namespace {

using Row = std::array<std::string, 5>;

std::string type_text(const Param& param) {
  return (param.shape == ParamShape::list ? "list of " : "") + std::string(form_of(param).description);
}

std::string range_text(const Param& param) {
  if (param.type == ParamType::choice) return fmt::format("{}", fmt::join(choices_of(param), ", "));
  if (std::isfinite(param.min) && std::isfinite(param.max))
    return fmt::format("{} to {}", param.min, param.max);
  if (std::isfinite(param.min)) return fmt::format("from {}", param.min);
  return std::isfinite(param.max) ? fmt::format("up to {}", param.max) : "";
}

void add_rows(std::vector<Row>& rows, const Record& record, const void* defaults, const std::string& prefix) {
  const auto* owner = static_cast<const std::byte*>(defaults);
  const Setting::Items values = read_settings(record, defaults);
  for (const Param& param : record.params) {
    const std::string name = prefix + param.name;
    const bool is_group = param.record && param.shape == ParamShape::single;
    const Setting* value = is_group ? nullptr : find_setting(values, param.name);
    rows.push_back(
        {name, type_text(param), value ? toml_line(*value, param) : "", range_text(param), param.help});
    if (!param.record) continue;
    add_rows(rows, *param.record, is_group ? owner + param.offset : param.record->defaults,
             name + (param.shape == ParamShape::list ? "[]." : "."));
  }
}

std::vector<Row> parameter_rows(const EffectCode& effect) {
  std::vector<Row> rows{{"Parameter", "Type", "Default", "Range", "Meaning"}};
  add_rows(rows, effect.uniforms, effect.uniforms.defaults, "");
  return rows;
}

void print_markdown(const EffectCode& effect) {
  const std::vector<Row> rows = parameter_rows(effect);
  fmt::print("| {} |\n|---|---|---|---|---|\n", fmt::join(rows.front(), " | "));
  const auto code = [](const std::string& text) { return text.empty() ? text : "`" + text + "`"; };
  for (const Row& row : std::span(rows).subspan(1)) {
    std::string meaning;
    for (const char letter : row[4]) meaning += letter == '|' ? "\\|" : std::string(1, letter);
    fmt::print("| {} | {} | {} | {} | {} |\n", code(row[0]), row[1], code(row[2]), row[3], meaning);
  }
}

void print_plain(const EffectCode& effect) {
  const SurfaceDefaults& defaults = effect.defaults;
  fmt::print("{}{}{}\n  By default alpha = \"{}\", cull = \"{}\", filter = \"{}\", wrap = \"{}\"{}.\n",
             effect.name, *effect.summary ? ": " : "", effect.summary, choice_name(defaults.alpha),
             choice_name(defaults.cull), choice_name(defaults.filter), choice_name(defaults.wrap),
             defaults.smooth ? ", smooth = true" : "");
  const std::vector<Row> rows = parameter_rows(effect);
  if (rows.size() == 1) return;

  constexpr std::size_t widest_column = 22;  // A longer cell pushes the rest of its own row along.
  std::array<std::size_t, 4> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (row[i].size() <= widest_column) widths[i] = std::max(widths[i], row[i].size());
    }
  }
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) fmt::print("  {:<{}}", row[i], widths[i]);
    fmt::print("  {}\n", row.back());
  }
}

class EffectsCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.examples = "Examples:\n  kiln effects\n  kiln effects ripple --markdown";
    arguments.positional("NAME", name_, "Only this effect", Arguments::Need::optional);
    arguments.option("--shader", "FILE.cpp", shaders_, "List the effects of this file instead");
    arguments.flag("--markdown", markdown_, "Print the parameters as a Markdown table");
  }

  Exit run() override {
    EffectSet effects = shaders_.empty() ? builtin_effect_set() : EffectSet();
    for (const std::filesystem::path& shader : shaders_) ShaderFile(shader).add_to(effects.library);
    const auto print = markdown_ ? print_markdown : print_plain;
    if (!name_.empty()) {
      print(effects.find(name_).info());
      return Exit::success;
    }
    for (const Effect& effect : effects.library.all()) {
      if (markdown_) fmt::print("## {}\n\n", effect.info().name);
      print(effect.info());
      fmt::print("\n");
    }
    return Exit::success;
  }

 private:
  std::string name_;
  std::vector<std::filesystem::path> shaders_;
  bool markdown_ = false;
};

const Registered<EffectsCommand> registered("effects",
                                            "List the effects, with their parameters, defaults and ranges");

}  // namespace
}  // namespace kiln::cli
