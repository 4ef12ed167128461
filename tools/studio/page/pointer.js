// Drags move the camera. A click does what the chosen tool does.
import { byId, make, press } from "./dom.js";
import { inspect } from "./inspector.js";
import { showError } from "./notices.js";
import { panned, turned, zoomed } from "./orbit.js";
import { canvas, pixelAt, shown } from "./picture.js";
import { ask } from "./server.js";
import { change, edit, editValue, session } from "./session.js";
import { timing } from "./timeline.js";

const buttons = [...byId("tools").querySelectorAll("button")];
const playerMenu = /** @type {HTMLSelectElement} */ (byId("player"));
let tool = "inspect";
let walks = 0;

/** @param {number[]} pixel */
async function strike(pixel) {
  const { edit: hit } = await ask("strike", { pixel, time: shown.time });
  if (!hit) return;
  editValue(hit);
  // Late in the loop, a twin from the lap before lets the rings run on past the end.
  const time = Number((hit.value.time - timing.duration).toFixed(3));
  if (time > -2) editValue({ ...hit, value: { ...hit.value, time } });
  change({ playing: true });
}

/** @param {number[]} pixel */
async function move(pixel) {
  const player = playerMenu.value;
  /** @type {{from: number[], to: number[] | null}} */
  const { from, to } = await ask("move", { pixel, time: shown.time, player });
  if (!to) return;
  const [walk, start, milliseconds] = [++walks, performance.now(), 400];
  for (let left = 1; left > 0 && walk === walks; await new Promise(requestAnimationFrame)) {
    left = Math.max(0, 1 - (performance.now() - start) / milliseconds);
    const position = to.map((end, i) => end + (from[i] - end) * left * left * (3 - 2 * left));
    edit({ moves: { ...session.edits.moves, [player]: position } });
  }
}

/** @type {Record<string, (pixel: number[]) => Promise<void>>} */
const tools = { inspect, strike, move };

/** @param {string} name */
export function chooseTool(name) {
  if (buttons.some((button) => button.value === name && !button.hidden)) tool = name;
  for (const button of buttons) press(button, button.value === tool);
  playerMenu.hidden = tool !== "move" || playerMenu.length < 2;
}

/** @param {Description} scene */
export function offerTools(scene) {
  const players = Object.keys(scene.players);
  const chosen = playerMenu.value;
  playerMenu.replaceChildren(...players.map((name) => make("option", { value: name, selected: name === chosen }, name)));
  /** @type {Record<string, boolean>} */
  const offered = { inspect: true, strike: scene.can_strike, move: players.length > 0 };
  for (const button of buttons) button.hidden = !offered[button.value];
  chooseTool(offered[tool] ? tool : "inspect");
}

/** @param {(camera: Camera) => Camera} motion */
function moveCamera(motion) {
  const camera = session.edits.camera ?? shown.camera;
  if (camera) edit({ camera: motion(camera) });
}

canvas.onpointerdown = (down) => {
  let last = down;
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (event) => {
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (last === down && Math.hypot(dx, dy) < 4) return;
    last = event;
    canvas.classList.add("dragged");
    const motion = down.button !== 0 || event.shiftKey ? panned : turned;
    moveCamera((camera) => motion(camera, dx / canvas.clientHeight, dy / canvas.clientHeight));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
    canvas.classList.remove("dragged");
    if (event.type === "pointerup" && last === down && down.button === 0) tools[tool](pixelAt(down)).catch(showError);
  };
};
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  moveCamera((camera) => zoomed(camera, Math.exp(Math.max(-0.3, Math.min(0.3, event.deltaY / 800)))));
}, { passive: false });
for (const button of buttons) button.onclick = () => chooseTool(button.value);
