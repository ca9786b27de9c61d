/** Building the page. Strings become text nodes and are never parsed, so users' text stays text. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Leaves alone the children that have not changed, so that focus and selected text survive. Only
 * for content whose handlers follow from its markup.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refresh(element, ...children) {
  const fresh = /** @type {Element} */ (element.cloneNode(false));
  fill(fresh, ...children);
  const [old, wanted] = [[...element.childNodes], [...fresh.childNodes]];
  if (old.length !== wanted.length) {
    element.replaceChildren(...wanted);
  } else {
    old.forEach((node, at) => node.isEqualNode(wanted[at]) || node.replaceWith(wanted[at]));
  }
}

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} #${id}`);
  }
  return element;
}

export const byId = (/** @type {string} */ id) => find(id, HTMLElement);
export const inputById = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const selectById = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const areaById = (/** @type {string} */ id) => find(id, HTMLTextAreaElement);
export const canvasById = (/** @type {string} */ id) => find(id, HTMLCanvasElement);

/**
 * @param {string} className
 * @param {Child[]} children
 */
export const span = (className, ...children) => make("span", { className }, ...children);
export const hint = (/** @type {string} */ text) => make("p", { className: "hint" }, text);
export const heading = (/** @type {string} */ text) => make("h3", {}, text);
export const rounded = (/** @type {number} */ value) => String(Math.round(value * 100) / 100);

/**
 * A handler for which a double click is one click.
 * @param {() => unknown} act
 */
export const once = (act) => (/** @type {MouseEvent} */ event) => void (event.detail <= 1 && act());

/** @param {string} colour */
export function swatch(colour) {
  const dot = span("swatch");
  dot.style.background = colour;
  return dot;
}

/**
 * @param {string} label
 * @param {number} share From 0 to 1.
 * @param {string} figure
 * @param {"" | "major" | "minor"} rank
 */
export function bar(label, share, figure, rank = "") {
  const level = make("div");
  level.style.width = `${Math.round(Math.min(1, Math.max(0, share)) * 100)}%`;
  const gauge = make("div", { className: "gauge" }, level);
  return make("div", { className: `bar ${rank}` }, span("", label), gauge, span("", figure));
}

/**
 * Sets what inputs with `list="ID"` offer.
 * @param {string} id
 * @param {string[]} words
 */
export function suggest(id, words) {
  const list =
    document.getElementById(id) ?? byId("suggestions").appendChild(make("datalist", { id }));
  refresh(list, ...words.map((value) => make("option", { value })));
}

/**
 * A cleared canvas at the screen's resolution, on which units are CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function beginDrawing(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

const TOAST_MILLISECONDS = 5000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const box = byId("toast");
  box.textContent = text;
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), TOAST_MILLISECONDS);
}
