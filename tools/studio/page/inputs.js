// An input for each type of parameter.
import { brief, fillSlider, hex, make } from "./dom.js";

/**
 * @typedef {{elements: HTMLElement[], show: (value: any) => void}} Control
 * @typedef {(param: Param, first: any, set: (value: any) => void) => Control} MakeInput
 */

/**
 * Declared ranges are often far wider than what is useful, so a slider spans a few times the value.
 * @param {Param} param
 * @param {number} value
 */
function sliderRange(param, value) {
  const [min, max] = [param.min ?? -Infinity, param.max ?? Infinity];
  const size = Math.max(Math.abs(value), Math.abs(Number(param.blank) || 0)) || (param.type === "integer" ? 3 : 1);
  if (max - min <= 32 * size) return [min, max];
  const reach = Number((3 * size).toPrecision(1));
  return [Math.max(min, value < 0 || (value === 0 && min < 0) ? -reach : 0), Math.min(max, reach)];
}

/** @type {MakeInput} */
function numberField(param, _, set) {
  const isWhole = param.type === "integer" || param.type === "ivec2";
  const field = make("input", { type: "number", step: isWhole ? "1" : "any", ariaLabel: param.name });
  field.oninput = () => Number.isFinite(field.valueAsNumber) && set(field.valueAsNumber);
  let latest = 0;
  field.onblur = () => (field.value = brief(latest));
  /** @param {number} value */
  const show = (value) => {
    latest = value;
    if (field !== document.activeElement) field.value = brief(value);
  };
  return { elements: [field], show };
}

/** @type {MakeInput} */
function number(param, first, set) {
  const slider = make("input", { type: "range", ariaLabel: param.name });
  /** @param {number} value */
  const span = (value) => {
    const [min, max] = sliderRange(param, value);
    const step = param.type === "integer" ? 1 : `1e${Math.floor(Math.log10(max - min || 1)) - 2}`;
    Object.assign(slider, { min, max, step });
  };
  span(first);
  const field = numberField(param, first, set);
  slider.oninput = () => {
    fillSlider(slider);
    field.show(slider.valueAsNumber);
    set(slider.valueAsNumber);
  };
  /** @param {number} value */
  const show = (value) => {
    if (slider.matches(":active")) return;
    if (value < Number(slider.min) || value > Number(slider.max)) span(value);
    slider.valueAsNumber = value;
    fillSlider(slider);
    field.show(value);
  };
  return { elements: [slider, ...field.elements], show };
}

/** @type {MakeInput} */
function vector(param, /** @type {number[]} */ parts, set) {
  const fields = parts.map((part, i) => numberField(param, part, (value) => {
    parts = parts.map((old, j) => (i === j ? value : old));
    set(parts);
  }));
  return {
    elements: fields.flatMap((field) => field.elements),
    show(value) {
      parts = value;
      fields.forEach((field, i) => field.show(parts[i]));
    },
  };
}

/** @type {MakeInput} */
function matrix(param, first, set) {
  const { elements, show } = vector(param, first, set);
  return { elements: [make("div", { className: "matrix" }, ...elements)], show };
}

/** @type {MakeInput} */
function color(param, _, set) {
  const picker = make("input", { type: "color", ariaLabel: param.name });
  const alpha = make("input", { type: "range", min: "0", max: "255", title: "Opacity" });
  picker.oninput = alpha.oninput = () => {
    const bytes = [1, 3, 5].map((at) => parseInt(picker.value.slice(at, at + 2), 16));
    set([...bytes, alpha.valueAsNumber].map((byte) => byte / 255));
  };
  /** @param {number[]} value */
  const show = (value) => {
    picker.value = hex(value.slice(0, 3).map((part) => 255 * Math.max(0, Math.min(1, part))));
    if (!alpha.matches(":active")) alpha.valueAsNumber = 255 * value[3];
    fillSlider(alpha);
  };
  return { elements: [picker, alpha], show };
}

/** @type {MakeInput} */
function boolean(param, _, set) {
  const box = make("input", { type: "checkbox", ariaLabel: param.name });
  box.onchange = () => set(box.checked);
  return { elements: [box], show: (value) => (box.checked = value) };
}

/** @type {MakeInput} */
function choice(param, _, set) {
  const menu = make("select", { ariaLabel: param.name }, ...param.choices.map((name) => make("option", {}, name)));
  menu.onchange = () => set(menu.value);
  return { elements: [menu], show: (value) => (menu.value = value) };
}

/** @type {MakeInput} */
function text(param, _, set) {
  const field = make("input", { type: "text", ariaLabel: param.name });
  field.onchange = () => set(field.value || null);
  return { elements: [field], show: (value) => field === document.activeElement || (field.value = value ?? "") };
}

/** @type {Record<string, MakeInput>} */
export const inputs = {
  number, integer: number, vec2: vector, vec3: vector, vec4: vector, ivec2: vector, mat4: matrix, color, boolean, choice, text,
};
