import { buildControls, showValues } from "./controls.js";
import { byId } from "./dom.js";
import { closeInspector, nudge } from "./inspector.js";
import { notify, showError, showStatus } from "./notices.js";
import { redraw } from "./picture.js";
import { chooseTool, offerTools } from "./pointer.js";
import { ask, coalesced, followStatus } from "./server.js";
import { change, dropEditsSavedOver, edit, noEdits, onChange, session } from "./session.js";
import { highlighted } from "./source.js";
import { setTiming, step, togglePlay } from "./timeline.js";
import { offerViews } from "./views.js";

/**
 * The scene without the page's edits.
 * @type {Description | undefined}
 */
let saved;
let version = 0;

const reload = coalesced(async () => {
  /** @type {Description} */
  const scene = await ask("describe", { edits: noEdits() });
  if (saved) {
    dropEditsSavedOver(saved, scene);
  } else {
    const prefersStill = matchMedia("(prefers-reduced-motion)").matches;
    Object.assign(session, { time: scene.start ?? 0, playing: scene.start === null && scene.duration > 0 && !prefersStill });
  }
  saved = scene;
  setTiming(scene);
  offerViews(scene);
  offerTools(scene);
  buildControls(scene.materials);
  change();
}, showError);

// A fault here is one that the frame has too, and that reports it.
const showChanges = coalesced(async () => {
  /** @type {Description} */
  const scene = await ask("describe");
  showValues(scene.materials);
  byId("toml").replaceChildren(...highlighted(scene.toml));
  for (const id of ["copy", "reset"]) byId(id).toggleAttribute("disabled", !scene.toml);
  await new Promise((resolve) => setTimeout(resolve, 100));
}, () => {});

onChange(() => {
  byId("home").toggleAttribute("disabled", !session.edits.camera);
  if (!saved) return;
  redraw();
  showChanges();
});

followStatus((status) => {
  if (status) showStatus(status);
  else notify({ isConnected: false });
  const isNew = status && status.version > 0 && status.version !== version;
  version = status?.version ?? 0;
  if (isNew) reload();
});

const resetCamera = () => edit({ camera: null });
byId("home").onclick = resetCamera;
byId("reset").onclick = () => change({ edits: noEdits() });
byId("copy").onclick = async () => {
  await navigator.clipboard.writeText(byId("toml").textContent ?? "");
  byId("copy").textContent = "Copied";
  setTimeout(() => (byId("copy").textContent = "Copy TOML"), 1200);
};

/** @type {Record<string, () => void>} */
const shortcuts = {
  " ": togglePlay,
  ",": () => step(-1),
  ".": () => step(1),
  c: resetCamera,
  i: () => chooseTool("inspect"),
  s: () => chooseTool("strike"),
  m: () => chooseTool("move"),
  Escape: closeInspector,
  ArrowLeft: () => nudge(-1, 0),
  ArrowRight: () => nudge(1, 0),
  ArrowUp: () => nudge(0, -1),
  ArrowDown: () => nudge(0, 1),
};
addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const ownsKey = event.key.startsWith("Arrow") ? "input, select" : "input:not([type=range]), select";
  const isPressing = event.key === " " && target.matches("button, summary");
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches(ownsKey) || isPressing) return;
  if (!Object.hasOwn(shortcuts, event.key)) return;
  event.preventDefault();
  shortcuts[event.key]();
});
// Or Space would press again the button that was last clicked.
addEventListener("pointerup", ({ target }) => /** @type {Element} */ (target).closest("button")?.blur());
