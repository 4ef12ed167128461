// Text from users' files only ever becomes text nodes: nothing here parses markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {Element} button @param {boolean} pressed */
export const press = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

/** @param {HTMLInputElement} slider */
export function fillSlider(slider) {
  const share = (slider.valueAsNumber - Number(slider.min)) / (Number(slider.max) - Number(slider.min));
  slider.style.setProperty("--share", `${100 * share}%`);
}

/** @param {string} color As CSS has it. */
export function swatch(color) {
  const element = make("i", { className: "swatch" });
  element.style.background = color;
  return element;
}

/** @param {number[]} bytes */
export const hex = (bytes) => `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, "0")).join("")}`;

/** @param {Scalar | Scalar[]} value @returns {string} */
export function brief(value) {
  if (Array.isArray(value)) return value.map(brief).join(", ");
  if (typeof value !== "number" || Number.isInteger(value)) return String(value);
  return String(Math.abs(value) < 0.001 ? value.toExponential(1) : Number(value.toFixed(Math.abs(value) < 0.1 ? 4 : 3)));
}

/** @param {Scalar[]} color Linear. */
export const linearSwatch = (color) => swatch(`color(srgb-linear ${color.slice(0, 3).join(" ")} / ${color[3]})`);
