// The materials' controls, made from their effects' parameter tables.
import { byId, make } from "./dom.js";
import { inputs } from "./inputs.js";
import { edit, editsWithout, editValue, listEnd, session } from "./session.js";

/**
 * @typedef {import("./inputs.js").Control} Control
 * @typedef {(path: Path, value: any) => void} Setter The path starts inside the control's own value.
 */

const mostItemsShown = 64;

/** @param {Setter} set @param {Path[0]} part @returns {Setter} */
const within = (set, part) => (path, value) => set([part, ...path], value);

/** @param {Param} param @param {any} first @param {Setter} set @returns {Control} */
function valueControl(param, first, set) {
  if (param.type !== "record") {
    const { elements, show } = inputs[param.type](param, first, (value) => set([], value));
    return { elements: [make("div", { className: "control" }, ...elements)], show };
  }
  const rows = param.fields.map((field) => row(field, first[field.name], within(set, field.name)));
  return {
    elements: [make("div", { className: "group parts" }, ...rows.flatMap(({ elements }) => elements))],
    show: (value) => rows.forEach(({ show }, i) => show(value[param.fields[i].name])),
  };
}

/** @param {Param} param @param {Setter} set @returns {Control} */
function listControl(param, set) {
  const list = make("div", { className: "parts" });
  const add = make("button", { className: "add" }, "add");
  /** @type {Control[]} */
  let items = [];
  /** @param {any[]} all */
  const show = (all) => {
    const values = all.slice(0, mostItemsShown);
    add.onclick = () => set([listEnd], all.at(-1) ?? param.blank);
    if (values.length !== items.length) {
      items = values.map((value, i) => valueControl(param, value, within(set, i)));
      list.replaceChildren(...items.map(({ elements }, i) => {
        elements[0].classList.remove("parts");
        const remove = make("button", { className: "small", title: "Remove", onclick: () => set([i], null) }, "×");
        return make("div", { className: "item" }, ...elements, remove);
      }));
    }
    items.forEach((item, i) => item.show(values[i]));
  };
  return { elements: [make("div", { className: "control" }, add), list], show };
}

/** @param {Param} param @param {any} first @param {Setter} set @returns {Control} */
function optionalControl(param, first, set) {
  const inner = valueControl(param, first ?? param.blank, set);
  const given = inputs.boolean(param, false, (isGiven) => set([], isGiven ? first ?? param.blank : null));
  const isRecord = param.type === "record";
  const holder = make("div", { className: "control" }, ...given.elements, ...(isRecord ? [] : inner.elements));
  /** @param {any} value */
  const show = (value) => {
    given.show(value !== null);
    inner.elements[0].hidden = value === null;
    if (value !== null) inner.show(value);
  };
  return { elements: [holder, ...(isRecord ? inner.elements : [])], show };
}

/** @param {Param} param @param {any} first @param {Setter} set @returns {Control} */
function row(param, first, set) {
  const control = param.shape === "list" ? listControl(param, set)
    : param.shape === "optional" ? optionalControl(param, first, set)
    : valueControl(param, first, set);
  const label = make("label", { title: `${param.name}: ${param.help}` }, param.name);
  const element = make("div", { className: "row" }, label, ...control.elements);
  element.dataset.name = param.name;
  return { elements: [element], show: control.show };
}

/** @param {Material} material @param {Param} param @returns {Control} */
function materialRow(material, param) {
  const { elements: [element], show } = row(param, material.values[param.name],
    (path, value) => editValue({ material: material.name, path: [param.name, ...path], value }));
  const others = () => editsWithout(material.name, param.name);
  const undo = make("button", { className: "small undo", title: "Back to the file's value" }, "↺");
  undo.onclick = () => edit({ values: others() });
  element.append(undo);
  element.classList.toggle("animated", /\b(keys|follow) =/.test(material.saved[param.name] ?? ""));
  return {
    elements: [element],
    show(value) {
      show(value);
      element.classList.toggle("changed", others().length < session.edits.values.length);
    },
  };
}

/** @type {Map<string, {panel: HTMLDetailsElement, rows: Control[]}>} */
let panels = new Map();

/** @param {Material[]} materials */
export function buildControls(materials) {
  panels = new Map(materials.filter(({ params }) => params.length > 0).map((material, i) => {
    const rows = material.params.map((param) => materialRow(material, param));
    const panel = make("details", { className: "material", open: panels.get(material.name)?.panel.open ?? i === 0 },
      make("summary", {}, material.name, make("code", {}, material.effect)),
      make("p", {}, material.summary),
      ...rows.flatMap(({ elements }) => elements));
    return [material.name, { panel, rows }];
  }));
  byId("materials").replaceChildren(...[...panels.values()].map(({ panel }) => panel));
  showValues(materials);
}

/** @param {Material[]} materials */
export function showValues(materials) {
  for (const { name, params, values } of materials) {
    panels.get(name)?.rows.forEach(({ show }, i) => show(values[params[i].name]));
  }
}

/** @param {string} material */
export function revealControls(material) {
  const panel = panels.get(material)?.panel;
  if (!panel || panel.open) return;
  panel.open = true;
  panel.scrollIntoView({ block: "nearest" });
}
