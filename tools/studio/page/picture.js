// Asks for frames and shows them.
import { byId, hex, make, swatch } from "./dom.js";
import { notify, showError } from "./notices.js";
import { coalesced, readAnswer, send } from "./server.js";
import { session } from "./session.js";
import { advance } from "./timeline.js";

export const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Of the frame on the screen. */
export const shown = { time: 0, camera: /** @type {Camera | null} */ (null) };

const meter = { since: 0, frames: 0, seconds: 0 };
let painted = Promise.resolve();
let hasFailed = false;

// A small picture grows by whole numbers, so that its pixels stay square.
function fit() {
  const stage = byId("stage");
  const margin = 24;
  const room = Math.min((stage.clientWidth - margin) / canvas.width, (stage.clientHeight - margin) / canvas.height);
  const scale = room < 1 ? room : Math.floor(room);
  Object.assign(byId("frame").style, { width: `${canvas.width * scale}px`, height: `${canvas.height * scale}px` });
  canvas.classList.toggle("enlarged", scale > 1);
}
new ResizeObserver(fit).observe(byId("stage"));

/** @param {Frame} frame */
function showSpeed(frame) {
  const elapsed = (performance.now() - meter.since) / 1000;
  meter.frames += 1;
  meter.seconds += frame.seconds;
  if (session.playing && elapsed < 0.5) return;
  const parts = [`${frame.width}×${frame.height}`, `${(1000 * meter.seconds / meter.frames).toFixed(1)} ms`];
  if (session.playing) parts.push(`${Math.round(meter.frames / elapsed)} fps`);
  notify({ speed: parts.join(" · ") });
  Object.assign(meter, { since: performance.now(), frames: 0, seconds: 0 });
}

/** @param {Frame} frame @param {number} time */
function paint(frame, time) {
  if (canvas.width !== frame.width || canvas.height !== frame.height) {
    Object.assign(canvas, { width: frame.width, height: frame.height });
    fit();
  }
  context.putImageData(new ImageData(frame.pixels, frame.width), 0, 0);
  canvas.classList.toggle("clear", !frame.is_opaque);
  Object.assign(shown, { time, camera: frame.camera });

  const keys = frame.legend.map(({ color, label }) => make("span", {}, swatch(hex(color)), ` ${label}`));
  byId("legend").hidden = !frame.caption;
  byId("legend").replaceChildren(make("p", {}, frame.caption), ...keys);
  showSpeed(frame);
  canvas.dispatchEvent(new Event("painted"));
}

/**
 * Playing waits for the next change, or it would run into the same fault again and again.
 * @param {Error} error
 */
function fail(error) {
  hasFailed = true;
  notify({ isSlow: false });
  showError(error);
}

async function drawOne() {
  await new Promise(requestAnimationFrame);
  if (hasFailed) return;
  advance();
  const time = session.time;
  const patience = setTimeout(notify, 500, { isSlow: true });
  const response = await send("frame").finally(() => clearTimeout(patience));
  // The worker draws the next frame while this one's pixels arrive.
  await painted;
  painted = readAnswer(response).then((frame) => {
    paint(frame, time);
    notify({ drawError: "" });
  }).catch(fail);
  notify({ isSlow: false });
  // A short reply may be an error, after which no frame must be asked for.
  if (Number(response.headers.get("Content-Length")) < 4096) await painted;
  if (session.playing) draw();
}
const draw = coalesced(drawOne, fail);

export function redraw() {
  hasFailed = false;
  draw();
}

/**
 * Counted from the top left.
 * @param {MouseEvent} event
 */
export function pixelAt(event) {
  const box = canvas.getBoundingClientRect();
  return clampPixel((event.clientX - box.left) / box.width * canvas.width, (event.clientY - box.top) / box.height * canvas.height);
}

/** @param {number} x @param {number} y */
export const clampPixel = (x, y) =>
  [[x, canvas.width], [y, canvas.height]].map(([place, size]) => Math.max(0, Math.min(size - 1, Math.floor(place))));
