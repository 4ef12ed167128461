// The page's content. report.js adds the viewer's controls.
#include "rasterizer/golden/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterizer/core/version.hpp"
#include "rasterizer/golden/markup.hpp"

namespace kiln::golden {
namespace {

constexpr std::string_view style =
#include "report.css.inc"
    ;
constexpr std::string_view script =
#include "report.js.inc"
    ;

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t in = 0, out = 0; in < bytes.size(); in += 3, out += 4) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - in);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i)
      group |= static_cast<unsigned char>(bytes[in + i]) << (16 - 8 * i);
    for (std::size_t i = 0; i <= count; ++i) text[out + i] = digits[group >> (18 - 6 * i) & 63];
  }
  return text;
}

std::string figure(const char* kind, const char* caption, const std::string& png) {
  if (png.empty()) return "";
  return fmt::format(
      R"(<figure class="{0}"><figcaption>{1}</figcaption><img alt="{1}" src="data:image/png;base64,{2}"></figure>)",
      kind, caption, base64(png));
}

std::string blame_list(const Result& result) {
  constexpr std::size_t most = 12;
  std::string items;
  for (std::size_t i = 0; i < std::min(most, result.suspects.size()); ++i) {
    const Suspect& suspect = result.suspects[i];
    std::string objects;
    for (std::size_t j = 0; j < std::min(most, suspect.objects.size()); ++j) {
      objects += "<span>" + escape_markup(describe(suspect.objects[j])) + "</span>";
    }
    items += fmt::format(
        R"(<li style="--share:{:.1f}%"><b>{}</b><small>{} of its {} pixels</small><p>{}</p></li>)",
        100.0 * suspect.changed / result.comparison->different, escape_markup(describe(suspect)),
        suspect.changed, suspect.area, objects);
  }
  return items.empty()
             ? ""
             : R"(<div class="blame"><h3>Under the changed pixels</h3><ol>)" + items + "</ol></div>";
}

std::string badge(Status status) {
  return fmt::format(R"(<span class="badge {0}">{0}</span>)", name_of(status));
}

std::string card(const Result& result) {
  const ivec2 worst = result.comparison ? result.comparison->worst : ivec2{};
  std::string html = fmt::format(R"(<section data-x="{}" data-y="{}"><h2>{} {}</h2>)", worst.x, worst.y,
                                 badge(result.status), escape_markup(result.name));
  if (result.comparison)
    html += R"(<p class="facts">)" + escape_markup(describe(*result.comparison)) + "</p>";
  for (const std::string& note : result.notes) html += R"(<p class="note">)" + escape_markup(note) + "</p>";
  if (!result.actual_png.empty()) {
    html += R"(<div class="stage">)" + figure("expected", "Expected", result.expected_png) +
            figure("actual", "Actual", result.actual_png) +
            figure("heat", "Difference", result.difference_png) + "</div>";
  }
  html += R"(<div class="details">)" + blame_list(result) + "</div>";
  if (!result.explain_command.empty()) {
    html += fmt::format(R"(<div class="command"><code>{}<span class="pixel">{},{}</span></code></div>)",
                        escape_markup(result.explain_command), worst.x, worst.y);
  }
  return html + "</section>\n";
}

}  // namespace

std::string html_report(const std::string& title, const std::vector<Result>& results) {
  std::string failures, updates, others;
  for (const Result& result : results) {
    if (result.status == Status::passed || result.status == Status::skipped) {
      others += fmt::format("<li>{} {}</li>\n", badge(result.status), escape_markup(result.name));
    } else {
      (result.is_failure() ? failures : updates) += card(result);
    }
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}: {1}</title>
<style>{2}</style>
<header class="{3}"><h1>{0}</h1><strong>{1}</strong><small>kiln {4}, pixel revision {5}</small></header>
<main>
{6}{7}<ul class="others">
{8}</ul>
</main>
<script>{9}</script>
</html>
)",
                     escape_markup(title), summarize(results), style, failures.empty() ? "passed" : "failed",
                     version, pixel_revision, failures, updates, others, script);
}

}  // namespace kiln::golden
