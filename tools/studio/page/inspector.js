// Why the chosen pixel has its colour.
import { revealControls } from "./controls.js";
import { brief, byId, hex, linearSwatch, make, press } from "./dom.js";
import { showError } from "./notices.js";
import { canvas, clampPixel, shown } from "./picture.js";
import { ask, coalesced } from "./server.js";
import { change, session } from "./session.js";
import { sourceListings } from "./source.js";

/** @typedef {[string, ...(Node | string)[]]} Fact */

/** @type {number[] | null} */
let pixel = null;
/** @type {Fragment | undefined} */
let chosen;

/** @param {string} heading @param {Fact[]} facts */
function factList(heading, facts) {
  const rows = facts.flatMap(([name, ...value]) => [make("dt", {}, name), make("dd", {}, ...value)]);
  return [make("h2", {}, heading), make("dl", {}, ...rows)];
}

/** @param {Sample} sample @param {number} index @returns {Fact} */
function sampleFact({ covered, distance = 0, passed, before, after }, index) {
  const name = `sample ${index}`;
  if (!covered) return [name, "not covered"];
  if (!before || !after) return [name, `depth ${brief(distance)}, ${passed ? "not written" : "behind"}`];
  return [name, make("span", { title: `${brief(before)} → ${brief(after)}` },
    `depth ${brief(distance)} `, linearSwatch(before), " → ", linearSwatch(after))];
}

/** @param {Fragment} fragment */
function factsOf(fragment) {
  const bad = fragment.first_bad_value;
  const cutoff = fragment.failed_cutoff === null ? "" : `, below ${brief(fragment.failed_cutoff)}`;
  return [
    ...(bad ? [make("p", { className: "bad" }, `${bad.name} is the first value to go bad: ${brief(bad.value)}`)] : []),
    ...factList("Inputs", Object.entries(fragment.inputs).map(([name, value]) => [name, brief(value)])),
    ...factList("Result", [
      ["returned", linearSwatch(fragment.returned), ` ${brief(fragment.returned)}`],
      ["alpha", fragment.alpha + cutoff],
      ...fragment.samples.map(sampleFact),
    ]),
    ...factList(`Triangle ${fragment.triangle}`, [
      ["object", [fragment.object, fragment.part].filter(Boolean).join(", ")],
      ["material", fragment.material],
      ["side", fragment.front_facing ? "front" : "back"],
      ["barycentric", brief(fragment.barycentric)],
    ]),
  ];
}

/** @param {Explanation} explanation @param {Fragment | undefined} fragment */
function choose({ fragments, sources }, fragment) {
  chosen = fragment;
  byId("fragments").querySelectorAll("button").forEach((button, i) => press(button, fragments[i] === fragment));
  byId("facts").replaceChildren(...(fragment ? factsOf(fragment) : []));
  byId("source").replaceChildren(...(fragment ? sourceListings(fragment, sources) : []));
}

/** @param {Explanation} explanation @param {Fragment} fragment */
function fragmentButton(explanation, fragment) {
  const dots = fragment.samples.map(({ covered, written }) => make("i", { className: written ? "written" : covered ? "covered" : "" }));
  const onclick = () => {
    choose(explanation, fragment);
    revealControls(fragment.material);
  };
  return make("button", { onclick },
    make("span", {}, fragment.object), make("span", { className: `outcome ${fragment.outcome}` }, fragment.outcome),
    make("code", {}, fragment.effect), make("span", { className: "samples", title: "Samples" }, ...dots));
}

/** @param {Explanation} explanation */
function show(explanation) {
  const { color, fragments, passes } = explanation;
  const isBackground = fragments.length === 0;
  fragments.push(...passes.filter(({ kind }) => kind === "post").flatMap((pass) => pass.fragments));
  byId("color").replaceChildren(
    make("h2", {}, explanation.pixel.join(", ")),
    make("strong", {}, hex(color[3] === 255 ? color.slice(0, 3) : color)),
    make("code", {}, color.join(" ")));
  byId("fragments").replaceChildren(...fragments.map((fragment) => fragmentButton(explanation, fragment)));
  if (isBackground) byId("fragments").prepend(make("p", {}, "None: this is the background."));

  const same = fragments.filter(({ object, material }) => object === chosen?.object && material === chosen.material);
  const fragment = same.find(({ triangle }) => triangle === chosen?.triangle) ?? same[0]
    ?? fragments.find(({ outcome }) => outcome === "drawn") ?? fragments[0];
  if (fragment && !chosen) revealControls(fragment.material);
  choose(explanation, fragment);
}

const explain = coalesced(async () => {
  if (pixel) show(await ask("explain", { pixel, time: shown.time }));
  if (session.playing) await new Promise((resolve) => setTimeout(resolve, 300));
}, (error) => {
  closeInspector();
  showError(error);
});

function refresh() {
  if (!pixel) return;
  const [x, y] = (pixel = clampPixel(pixel[0], pixel[1]));
  Object.assign(byId("marker").style, { left: `${100 * (x + 0.5) / canvas.width}%`, top: `${100 * (y + 0.5) / canvas.height}%` });
  const loupe = /** @type {HTMLCanvasElement} */ (byId("loupe")).getContext("2d");
  loupe?.clearRect(0, 0, 9, 9);
  loupe?.drawImage(canvas, 4 - x, 4 - y);
  explain();
}

/** @param {number[]} place */
export async function inspect(place) {
  [pixel, chosen] = [place, undefined];
  byId("inspector").hidden = byId("marker").hidden = false;
  byId("source").replaceChildren(make("h3", {}, "Tracing…"));
  change({ playing: false, time: shown.time });
}

/** @param {number} dx @param {number} dy */
export function nudge(dx, dy) {
  if (pixel) pixel = [pixel[0] + dx, pixel[1] + dy];
  refresh();
}

export function closeInspector() {
  pixel = null;
  byId("inspector").hidden = byId("marker").hidden = true;
}

byId("close").onclick = closeInspector;
canvas.addEventListener("painted", refresh);
