#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "rasterizer/inspect/explanation.hpp"
#include "rasterizer/inspect/palette.hpp"
#include "rasterizer/platform/shown_path.hpp"
#include "rasterizer/scene/choice_names.hpp"

namespace kiln {
namespace {

// Of a value that a loop watches again and again, this many rounds are shown at each end.
constexpr int rounds_at_each_end = 3;
constexpr std::size_t most_unseen_fragments = 16;

std::string number(float value) {
  if (std::isnan(value)) return "NaN";
  return fmt::format("{:.5g}", value + 0.0f);  // Adding zero turns -0 into 0.
}

template <class Part, class Spell>
std::string list_text(const std::vector<Part>& parts, Spell spell) {
  std::string text;
  for (const Part part : parts) text.append(text.empty() ? "" : ", ").append(spell(part));
  return parts.size() == 1 ? text : "(" + text + ")";
}

std::string value_text(const std::vector<float>& parts) { return list_text(parts, number); }

std::string traced_text(const TracedValue& value) {
  if (value.type == Watched::Type::number) return value_text(value.components);
  if (value.type == Watched::Type::integer)
    return list_text(value.whole, [](std::int64_t part) { return std::to_string(part); });
  return list_text(value.components, [](float part) { return part != 0 ? "true" : "false"; });
}

std::vector<float> parts_of(const vec3& v) { return {v.x, v.y, v.z}; }
std::vector<float> parts_of(const vec4& v) { return {v.x, v.y, v.z, v.w}; }

// A file that is far away, as kiln's own are, goes by its folder and name.
std::string place_of(const TracedValue& value) {
  std::filesystem::path file = shown_path(value.file);
  if (file.is_absolute() || file.string().starts_with(".."))
    file = file.parent_path().filename() / file.filename();
  return fmt::format("{}:{}", printable(file.string()), value.line);
}

std::string verdict_of(const ExplainedFragment& fragment) {
  switch (fragment.outcome) {
    case Outcome::discarded:
      if (!fragment.failed_cutoff) return "discarded by the effect";
      return fmt::format("discarded, since alpha {} is below the cutoff {}", number(fragment.returned.w),
                         number(*fragment.failed_cutoff));
    case Outcome::hidden:
      return "hidden behind a nearer surface";
    case Outcome::culled:
      return fmt::format("culled as a {} face", fragment.front_facing ? "front" : "back");
    default:
      return std::string(outcome_name(fragment.outcome));
  }
}

class Writer {
 public:
  Writer(const Explanation& explanation, const TextStyle& style) : explanation_(explanation), style_(style) {}

  std::string write() {
    const Explanation& all = explanation_;
    text_ += styled("1", fmt::format("Pixel {},{} of {}x{} at {} s", all.x, all.y, all.width, all.height,
                                     all.time)) +
             "\n";
    row("background", color_text(parts_of(all.background)));
    for (const ExplainedPass& pass : all.passes) write_pass(pass);
    if (changes_light(all.exposure, all.tone_map)) {
      row("exposure", number(all.exposure));
      row("tone map", choice_name(all.tone_map));
    }
    text_ += styled("1", "Stored as ") + bytes_text(all.color) + "\n";
    return text_;
  }

 private:
  std::string styled(const char* code, const std::string& text) const {
    return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  }
  std::string swatch(Rgba8 color) const { return style_.colour ? terminal_swatch(color) + " " : ""; }

  std::string color_text(const std::vector<float>& parts) const {
    return swatch(from_linear({parts[0], parts[1], parts[2]})) + value_text(parts);
  }
  std::string bytes_text(Rgba8 c) const {
    return fmt::format("{}{} = ({}, {}, {}, {})", swatch(c), hex_text(c), c.r, c.g, c.b, c.a);
  }

  void row(const std::string& label, const std::string& text, const std::string& aside = "") {
    const std::size_t hidden_bytes = text.starts_with('\x1b') ? text.find("[0m") + 1 : 0;  // Of a swatch.
    text_ += fmt::format("   {:<16} ", label);
    text_ += aside.empty() ? text : fmt::format("{:<{}} {}", text, 42 + hidden_bytes, aside);
    text_ += '\n';
  }

  void write_pass(const ExplainedPass& pass) {
    using Kind = ExplainedPass::Kind;
    const bool is_brief = pass.kind == Kind::depth || (pass.kind == Kind::step && !style_.everything);
    if (explanation_.passes.size() > 1) {
      if (!is_brief || !std::exchange(was_brief_, true)) text_ += "\n";
      was_brief_ = is_brief;
      const std::string pixel = pass.pixel ? fmt::format(", pixel {},{}", pass.pixel->x, pass.pixel->y) : "";
      text_ += styled(is_brief ? "0" : "1;4", fmt::format("Pass '{}', {}x{}{}", printable(pass.name),
                                                          pass.size.x, pass.size.y, pixel)) +
               "\n";
    }
    if (pass.kind == Kind::depth) write_depths(pass);
    for (std::size_t i = 0; pass.kind == Kind::scene && i < explanation_.subpixels.size(); ++i)
      write_subpixel(i);
    for (const ExplainedFragment& fragment : pass.fragments) {
      if (!is_brief) row("effect", printable(fragment.names.effect));
      if (!is_brief) write_values(fragment);
      write_returned(fragment);
    }
  }

  void write_depths(const ExplainedPass& pass) {
    if (!pass.pixel) return row("", "the point that the pixel shows is not in it");
    row("this point", "at distance " + number(pass.point_distance));
    if (pass.through_blended < 1)
      row("blended surfaces", "let " + number(pass.through_blended) + " of the light through");
    row("nearest solid", pass.nearest_object.empty()
                             ? "nothing"
                             : fmt::format("at distance {}: {}", number(pass.nearest_distance),
                                           printable(pass.nearest_object)));
  }

  void write_subpixel(std::size_t index) {
    const Subpixel& subpixel = explanation_.subpixels[index];
    const bool is_supersampled = explanation_.subpixels.size() > 1;
    if (is_supersampled)
      text_ += "\n" + styled("1;4", fmt::format("Subpixel {},{}", subpixel.x, subpixel.y)) + "\n";
    std::size_t count = 0, unseen = 0;
    for (const ExplainedFragment& fragment : explanation_.fragments) {
      if (fragment.subpixel != index) continue;
      const bool is_unseen = fragment.outcome == Outcome::hidden || fragment.outcome == Outcome::culled;
      if (is_unseen && ++unseen > most_unseen_fragments && !style_.everything) continue;
      const bool is_brief = is_unseen && !style_.everything;
      if (!is_brief || unseen == 1) text_ += "\n";
      write_heading(++count, fragment, is_brief);
      is_brief ? write_brief(fragment) : write_in_full(fragment);
    }
    if (count == 0) text_ += "\nNo triangle covers it.\n";
    if (unseen > most_unseen_fragments && !style_.everything)
      text_ +=
          fmt::format("\n{} more are hidden or culled; --all shows them.\n", unseen - most_unseen_fragments);

    text_ += "\n" + styled("1", "Result") + ", in linear light and multiplied by alpha\n";
    for_each_group(subpixel.samples,
                   [&](std::size_t s) { return color_text(parts_of(subpixel.samples[s])); });
    if (is_supersampled) row("bytes", bytes_text(subpixel.color));
  }

  // A row for each different text that the samples give, labelled with the samples that give it.
  template <class Samples, class Describe>
  void for_each_group(const Samples& samples, Describe describe, const std::string& prefix = "") {
    std::vector<std::string> texts;
    for (std::size_t s = 0; s < samples.size(); ++s) texts.push_back(describe(s));
    for (std::size_t first = 0; first < texts.size(); ++first) {
      const std::string text = texts[first];
      if (text.empty()) continue;
      std::string members;
      for (std::size_t s = first; s < texts.size(); ++s) {
        if (texts[s] != text) continue;
        members += fmt::format(" {}", s);
        texts[s].clear();
      }
      row((prefix.empty() ? "sample" : prefix) + (samples.size() > 1 ? members : ""), text);
    }
  }

  void write_heading(std::size_t count, const ExplainedFragment& fragment, bool is_brief) {
    const DrawNames& names = fragment.names;
    const std::string object = names.object + (names.part.empty() ? "" : " (" + names.part + ")");
    const std::string material = names.material.empty() ? "" : ", material " + names.material;
    const std::string heading = fmt::format("{}. {}, triangle {}{}: {}", count, object, fragment.triangle,
                                            material, verdict_of(fragment));
    text_ += styled(is_brief ? "0" : "1", printable(heading)) + "\n";
  }

  void write_brief(const ExplainedFragment& fragment) {
    std::string covered;
    for (std::size_t s = 0; s < fragment.samples.size(); ++s) {
      if (fragment.samples[s].covered) covered += fmt::format(" {}", s);
    }
    const float distance = fragment.nearest_distance();
    text_ += styled("2", fmt::format("   covers sample{} at distance {}, barycentric {}", covered,
                                     number(distance), value_text(parts_of(fragment.barycentric)))) +
             "\n";
  }

  void write_in_full(const ExplainedFragment& fragment) {
    write_samples(fragment);
    row("barycentric", value_text(parts_of(fragment.barycentric)));
    row("effect", printable(fragment.names.effect));
    row("in.front_facing", fragment.front_facing ? "true" : "false");
    write_values(fragment);
    write_returned(fragment);
    if (fragment.outcome == Outcome::blended) write_blend(fragment);
  }

  void write_returned(const ExplainedFragment& fragment) {
    const std::vector<float> returned = parts_of(fragment.returned);
    row("returns", color_text(returned));
    if (!TracedValue{.components = returned}.is_finite()) {
      row("", styled("1;31", "NaN counts as 0 and infinity as 1e30" +
                                 std::string(fragment.first_bad_value()
                                                 ? ""
                                                 : "; WATCH earlier values to find where it starts")));
    }
  }

  void write_blend(const ExplainedFragment& fragment) {
    for_each_group(
        fragment.samples,
        [&](std::size_t s) {
          const SampleFate& fate = fragment.samples[s];
          return fate.written ? fmt::format("over {} gives {}", color_text(parts_of(fate.before)),
                                            color_text(parts_of(fate.after)))
                              : "";
        },
        "blend");
  }

  void write_samples(const ExplainedFragment& fragment) {
    const auto cells = [&](const char* label, auto cell) {
      std::string text;
      for (const SampleFate& fate : fragment.samples) text += fmt::format("{:<10} ", cell(fate));
      row(label, text.erase(text.find_last_not_of(' ') + 1));
    };
    if (fragment.samples.size() > 1)
      cells("samples covered", [](const SampleFate& s) { return s.covered ? "yes" : "no"; });
    cells("distance", [](const SampleFate& s) { return s.covered ? number(s.distance) : "-"; });
    if (fragment.outcome == Outcome::culled) return;
    cells("depth test", [](const SampleFate& s) { return !s.covered ? "-" : s.passed ? "pass" : "fail"; });
    const auto is_cut_out = [](const SampleFate& s) { return s.passed && !s.written; };
    if (fragment.outcome <= Outcome::blended &&
        std::any_of(fragment.samples.begin(), fragment.samples.end(), is_cut_out))
      cells("cutout's edge", [](const SampleFate& s) {
        return !s.passed ? "-" : s.written ? "inside" : "outside";
      });
  }

  void write_values(const ExplainedFragment& fragment) {
    struct Rounds {
      int count = 0, so_far = 0, before_bad = 0;
    };
    const auto site = [](const TracedValue& value) { return std::tie(value.line, value.name, value.file); };
    std::map<std::tuple<int, std::string, std::string>, Rounds> sites;
    const TracedValue* bad = fragment.first_bad_value();
    for (const TracedValue& value : fragment.values) {
      Rounds& rounds = sites[site(value)];
      ++rounds.count;
      if (bad && &value <= bad) rounds.before_bad = rounds.count;
    }

    std::size_t skipped = 0;
    for (const TracedValue& value : fragment.values) {
      Rounds& rounds = sites[site(value)];
      const int round = ++rounds.so_far;
      const bool is_at_an_end = round <= rounds_at_each_end || round > rounds.count - rounds_at_each_end;
      const bool leads_to_bad = round == rounds.before_bad || round + 1 == rounds.before_bad;
      if (!is_at_an_end && !leads_to_bad && rounds.count > 3 * rounds_at_each_end && !style_.everything) {
        ++skipped;
        continue;
      }
      if (skipped > 0)
        row("...", styled("2", fmt::format("{} more; --all shows them", std::exchange(skipped, 0))));
      write_value(value, rounds.count > 1 ? fmt::format(" #{}", round) : "", &value == bad);
    }
  }

  void write_value(const TracedValue& value, const std::string& round, bool is_first_bad) {
    const std::vector<float>& parts = value.components;
    const bool is_input = value.kind == Watched::Kind::input;
    const bool may_be_color =
        parts.size() >= 3 && value.type == Watched::Type::number && (!is_input || value.name == "color") &&
        std::all_of(parts.begin(), parts.end(), [](float x) { return x >= 0 && x <= 1; });
    const std::string text = may_be_color ? color_text(parts) : traced_text(value);
    if (is_input) return row("in." + value.name, text);

    row(printable(value.name) + round, text, styled("2", place_of(value)));
    if (value.kind == Watched::Kind::fetch)
      row("",
          fmt::format("at uv {}, mip level {:.3g}", value_text({value.uv.x, value.uv.y}), value.mip_level));
    if (is_first_bad) row("", styled("1;31", "^ the first watched value that is NaN or infinite"));
  }

  const Explanation& explanation_;
  const TextStyle style_;
  std::string text_;
  bool was_brief_ = false;  // The last pass was told in a line or two.
};

}  // namespace

std::string to_text(const Explanation& explanation, const TextStyle& style) {
  return Writer(explanation, style).write();
}

}  // namespace kiln
