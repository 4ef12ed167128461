// A shader's source, with the values that each line gave at the pixel.
import { brief, linearSwatch, make } from "./dom.js";
import { change } from "./session.js";

const linesBefore = 4;
const mostRoundsShown = 500;

const tokens = new RegExp([
  String.raw`(?<comment>//.*)`,
  String.raw`(?<string>"(?:\\.|[^"\\])*")`,
  String.raw`(?<number>\b\d[\w.]*)`,
  String.raw`(?<keyword>#\w+|\b(?:auto|const|constexpr|else|false|for|if|inline|namespace|operator|return|static|struct|template|true|using|while|[A-Z_]{4,})\b)`,
  String.raw`(?<type>\b(?:bool|float|int|void|i?vec\d|[A-Z]\w+)\b)`,
  String.raw`(?<call>\b\w+(?=\())`,
  String.raw`\w+|\s+|.`,
].join("|"), "gu");

/** @param {string} code */
export function highlighted(code) {
  return [...code.matchAll(tokens)].map(({ 0: text, groups = {} }) => {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    return className ? make("span", { className }, text) : text;
  });
}

/** @param {Step} step */
function valueChip({ kind, name, value, uv = [], mip_level = 0 }) {
  const parts = [value].flat();
  const text = parts.length > 1 ? `(${brief(parts)})` : brief(parts);
  const chip = make("button", { className: `value ${kind}` });
  chip.classList.toggle("bad", parts.some((part) => typeof part === "string"));
  if (kind === "fetch") {
    chip.append(linearSwatch(parts), ` ${text} at uv (${brief(uv)}), mip ${brief(mip_level)}`);
  } else {
    chip.append(`${name} = ${text}`);
    chip.title = `${parts.join(", ")}\nClick to draw it for every pixel`;
    chip.onclick = () => change({ view: `watch:${name}` });
  }
  return chip;
}

/**
 * A line in a loop shows its last value, or its first bad one, and the rest when asked.
 * @param {Step[]} steps
 */
function valueChips(steps) {
  if (steps.length <= 2) return steps.map(valueChip);
  const bad = steps.find(({ value }) => [value].flat().some((part) => typeof part === "string"));
  const chip = valueChip(bad ?? steps[steps.length - 1]);
  const more = make("button", { className: "value rounds" }, `of ${steps.length}`);
  more.onclick = () => {
    more.replaceWith(...steps.slice(0, mostRoundsShown).map(valueChip));
    chip.remove();
  };
  return [chip, more];
}

/**
 * Lines far from any value are folded.
 * @param {string} text
 * @param {Step[]} steps
 */
function listing(text, steps) {
  const lines = text.trimEnd().split(/\r?\n/);
  /** @type {Step[][]} */
  const values = lines.map(() => []);
  for (const step of steps) values[step.line - 1]?.push(step);
  /** @param {number} i */
  const line = (i) => make("div", { className: values[i].length ? "line valued" : "line" },
    make("span", {}, String(i + 1)), make("span", {}, ...highlighted(lines[i]), ...valueChips(values[i])));
  /** @param {number} i */
  const isNear = (i) => steps.length === 0 || values.slice(Math.max(0, i - 1), i + linesBefore).some(({ length }) => length);

  const rows = [];
  for (let i = 0; i < lines.length;) {
    /** @type {number[]} */
    const far = [];
    while (i < lines.length && !isNear(i)) far.push(i++);
    const fold = make("button", { className: "fold" }, `⋯ ${far.length} lines`);
    fold.onclick = () => fold.replaceWith(...far.map(line));
    rows.push(...(far.length > 2 ? [fold] : far.map(line)));
    if (i < lines.length) rows.push(line(i++));
  }
  return rows;
}

/**
 * The effect's own file, then those that it called.
 * @param {Fragment} fragment
 * @param {Explanation["sources"]} sources
 */
export function sourceListings(fragment, sources) {
  const files = new Set([fragment.source_file, ...fragment.trace.map(({ file }) => file)]);
  return [...files].map((file) => {
    const steps = fragment.trace.filter((step) => step.file === file);
    const hint = fragment.trace.length ? "" : "Add WATCH(value); to see a value beside its line";
    const heading = make("h3", { title: file }, file.slice(file.lastIndexOf("/") + 1), make("span", {}, hint));
    return make("section", {}, heading, ...(file in sources ? listing(sources[file], steps) : valueChips(steps)));
  });
}
