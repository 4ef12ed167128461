// Camera moves. The eye is at `offset` from the pivot, and `pan` shifts both.

/** @param {number[]} a @param {number} factor */
const times = (a, factor) => a.map((part) => part * factor);
/** @param {number[][]} vectors */
const sum = (...vectors) => [0, 1, 2].map((i) => vectors.reduce((total, vector) => total + vector[i], 0));
/** @param {number[]} a @param {number[]} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {number[]} a @param {number[]} b */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @param {number[]} a */
const unit = (a) => times(a, 1 / Math.hypot(...a));

/**
 * Straight from above, any level direction will do.
 * @param {Camera} camera
 */
function rightOf({ up, offset }) {
  const choices = [unit(offset), [0, 0, 1], [0, -1, 0]].map((backward) => cross(up, backward));
  return unit(choices.find((right) => Math.hypot(...right) > 1e-6) ?? [1, 0, 0]);
}

/**
 * @param {Camera} camera
 * @param {number} dx
 * @param {number} dy In heights of the picture.
 * @returns {Camera}
 */
export function turned(camera, dx, dy) {
  const { up, offset } = camera;
  const right = rightOf(camera);
  const steepest = 1.55;
  const rise = Math.atan2(dot(offset, up), dot(offset, cross(right, up)));
  const elevation = Math.max(-steepest, Math.min(steepest, rise + dy * Math.PI));
  const level = sum(times(cross(right, up), Math.cos(dx * Math.PI)), times(right, -Math.sin(dx * Math.PI)));
  const direction = sum(times(level, Math.cos(elevation)), times(up, Math.sin(elevation)));
  return { ...camera, offset: times(direction, Math.hypot(...offset)) };
}

/**
 * What is at the pivot stays under the pointer.
 * @param {Camera} camera
 * @param {number} dx
 * @param {number} dy
 * @returns {Camera}
 */
export function panned(camera, dx, dy) {
  const height = camera.height ?? 2 * Math.hypot(...camera.offset) * Math.tan(camera.fov * Math.PI / 360);
  const right = rightOf(camera);
  return { ...camera, pan: sum(camera.pan, times(right, -dx * height), times(cross(unit(camera.offset), right), dy * height)) };
}

/**
 * @param {Camera} camera
 * @param {number} factor Above 1 moves away.
 * @returns {Camera}
 */
export function zoomed(camera, factor) {
  if (camera.height) return { ...camera, height: Number((camera.height * factor).toPrecision(4)) };
  return { ...camera, offset: times(camera.offset, factor) };
}
