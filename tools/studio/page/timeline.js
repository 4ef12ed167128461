import { byId, fillSlider, press } from "./dom.js";
import { change, onChange, session } from "./session.js";

const slider = /** @type {HTMLInputElement} */ (byId("time"));
export const timing = { duration: 10, fps: 30 };
let lastTick = 0;

function show() {
  slider.max = String(timing.duration);
  slider.valueAsNumber = session.time;
  fillSlider(slider);
  const end = timing.duration.toFixed(2);
  byId("clock").textContent = `${session.time.toFixed(2).padStart(end.length)} / ${end} s`;
  press(byId("play"), session.playing);
}

/**
 * Whole milliseconds, which are easy to give to --time.
 * @param {number} time
 */
const rounded = (time) => Math.round(time * 1000) / 1000;

/**
 * An effect may move in a scene that has no keys, so that gets ten seconds.
 * @param {Description} scene
 */
export const setTiming = (scene) => Object.assign(timing, { duration: scene.duration || 10, fps: scene.fps });

/** Playing keeps to the clock, however long frames take. */
export function advance() {
  const now = performance.now();
  if (session.playing && lastTick) session.time = rounded((session.time + (now - lastTick) / 1000) % timing.duration);
  lastTick = session.playing ? now : 0;
  show();
}

export const togglePlay = () => change({ playing: !session.playing });

/** @param {number} frames */
export function step(frames) {
  const time = (Math.round(session.time * timing.fps) + frames) / timing.fps;
  change({ playing: false, time: Math.max(0, Math.min(timing.duration, time)) });
}

byId("play").onclick = togglePlay;
slider.oninput = () => change({ playing: false, time: rounded(slider.valueAsNumber) });
onChange(show);
