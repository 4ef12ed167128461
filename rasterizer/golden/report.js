// Turns the three pictures of each failure into a viewer.
"use strict";

const MODES = { side: "Side by side", slider: "Slider", blink: "Blink", heat: "Heat map" };
const ZOOM_PIXELS = 15;
const ZOOM_SCALE = 12;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} stage */
function addModes(stage) {
  const buttons = Object.entries(MODES).map(([mode, label]) => {
    const button = make("button", { value: mode }, label);
    button.onclick = () => {
      stage.dataset.mode = mode;
      stage.classList.toggle("stacked", mode !== "side");
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === button));
    };
    return button;
  });
  buttons[0].click();
  stage.before(make("nav", {}, ...buttons, make("small", { className: "legend" }, "off by 1", make("i"), "255")));

  const slider = make("input", { type: "range", step: "0.1", ariaLabel: "Where expected meets actual" });
  slider.oninput = () => stage.style.setProperty("--split", `${slider.value}%`);
  stage.append(slider);
}

/**
 * A magnifier for one image, and a marker on it.
 * @param {HTMLImageElement} image
 */
function makeLens(image) {
  const side = ZOOM_PIXELS * ZOOM_SCALE;
  const reach = (ZOOM_PIXELS - 1) / 2;
  const canvas = make("canvas", { width: side, height: side });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const value = make("output");
  const marker = make("span", { className: "marker" });
  image.after(marker);
  context.imageSmoothingEnabled = false;

  /** @type {(x: number, y: number) => void} */
  const show = (x, y) => {
    context.clearRect(0, 0, side, side);
    context.drawImage(image, x - reach, y - reach, ZOOM_PIXELS, ZOOM_PIXELS, 0, 0, side, side);
    const rgba = context.getImageData(side / 2, side / 2, 1, 1).data;
    // A canvas multiplies colour by alpha, which rounds it.
    if (!image.closest(".heat")) value.textContent = (rgba[3] % 255 ? "≈ " : "") + rgba.join(", ");
    ["#fff", "#000"].forEach((color, ring) => {
      const corner = reach * ZOOM_SCALE - ring - 0.5;
      context.strokeStyle = color;
      context.strokeRect(corner, corner, side - 2 * corner, side - 2 * corner);
    });
    const scale = image.clientWidth / image.naturalWidth;
    marker.style.left = `${(x + 0.5) * scale}px`;
    marker.style.top = `${(y + 0.5) * scale + image.offsetTop}px`;
    image.classList.toggle("enlarged", scale > 1);
  };
  return { show, figure: make("figure", {}, make("figcaption", {}, image.alt), canvas, value) };
}

/**
 * The zoom follows the pointer, and rests on the chosen pixel: at first the worst, then whichever is clicked.
 * @param {HTMLElement} section
 * @param {HTMLImageElement[]} images
 */
function addZoom(section, images) {
  let chosen = { x: Number(section.dataset.x), y: Number(section.dataset.y) };
  const lenses = images.map(makeLens);
  const title = make("span");
  const heading = make("h3", {}, title, make("small", {}, "Point to look, click to choose"));
  const figures = make("div", {}, ...lenses.map((lens) => lens.figure));
  section.querySelector(".details")?.prepend(make("div", { className: "zoom" }, heading, figures));

  const show = ({ x, y } = chosen) => {
    title.textContent = `Pixel ${x},${y}`;
    for (const lens of lenses) lens.show(x, y);
  };
  const resizes = new ResizeObserver(() => show());
  for (const image of images) {
    /** @param {MouseEvent} event */
    const pixelAt = (event) => {
      const box = image.getBoundingClientRect();
      /** @type {(share: number, size: number) => number} */
      const index = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
      return {
        x: index((event.clientX - box.left) / box.width, image.naturalWidth),
        y: index((event.clientY - box.top) / box.height, image.naturalHeight),
      };
    };
    image.onmousemove = (event) => show(pixelAt(event));
    image.onmouseleave = () => show();
    image.onclick = (event) => {
      chosen = pixelAt(event);
      section.querySelector(".pixel")?.replaceChildren(`${chosen.x},${chosen.y}`);
      show();
    };
    resizes.observe(image);
  }
  show();
}

/** @param {Element} code */
function addCopyButton(code) {
  const button = make("button", {}, "Copy");
  button.onclick = () => {
    getSelection()?.selectAllChildren(code);
    document.execCommand("copy"); // Unlike navigator.clipboard, this works on a CI server's plain HTTP.
  };
  code.after(button);
}

addEventListener("load", () => {
  for (const section of document.querySelectorAll("section")) {
    const stage = /** @type {HTMLElement | null} */ (section.querySelector(".stage"));
    if (!stage) continue;
    const images = [...stage.querySelectorAll("img")];
    const width = Math.max(...images.map((image) => image.naturalWidth));
    const height = Math.max(...images.map((image) => image.naturalHeight));
    stage.style.setProperty("--aspect", String(width / height));
    for (const image of images) image.style.setProperty("--part", String(image.naturalWidth / width));
    if (images.length === 1) continue;
    addModes(stage);
    addZoom(section, images);
  }
  document.querySelectorAll(".command code").forEach(addCopyButton);
});
