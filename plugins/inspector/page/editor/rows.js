/** The rows of a form: a name, boxes for its value, and what can be done to it. */
/** @import { Child } from "../dom.js" */
/** @import { Spot } from "./changes.js" */
import { make, span } from "../dom.js";
import { holdsObjects, startingValue } from "./catalogue.js";
import { add, become, below, copy, discard, move, present, typeInto } from "./changes.js";
import { menu, scalarInput, singleButton, smallButton } from "./inputs.js";
import { isScalar, member, plain, rename, write } from "./source.js";
import { convert, faultOf, helpFor, isUnfinished, kindOf } from "./validity.js";

/**
 * @param {Spot} spot
 * @param {number} index
 * @param {Partial<Spot>} known
 * @returns {Spot}
 */
export function childOf({ view, path, trail, value, name, attribute }, index, known = {}) {
  const child = value.children[index];
  const step = value.type === "array" ? index : child.key;
  return {
    view,
    path: [...path, index],
    trail: below(trail, step),
    value: child,
    name,
    attribute,
    ...known,
  };
}

/** @param {Spot} spot */
export function box(spot) {
  const { value, attribute, name } = spot;
  /** @param {string} fault */
  function mark(fault) {
    input.ariaInvalid = String(Boolean(fault));
    input.dataset.fault = fault;
  }
  const input = scalarInput(value, attribute, name, (fresh) => {
    typeInto(spot, fresh);
    mark(faultOf(present(spot), attribute));
  });
  input.dataset.trail = spot.trail;
  mark(faultOf(value, attribute));
  return input;
}

/** One click for a value that is only written as the wrong kind. @param {Spot} spot */
export function mendButton(spot) {
  const { value, attribute, name } = spot;
  const kind = kindOf(attribute);
  const mended = kind === value.type || !isScalar(value) ? undefined : convert(value.scalar, kind);
  const mend = () => become(spot, convert(present(spot).scalar, kind) ?? mended);
  return (
    mended !== undefined &&
    value.type !== "null" &&
    smallButton("Mend", `Write ${name} as ${write(mended)}`, mend)
  );
}

/** @param {Spot} spot */
export function wordList(spot) {
  const { value, name, attribute } = spot;
  const items = value.children.map((_, at) => childOf(spot, at, { name: `${name} ${at + 1}` }));
  const first = value.children[0];
  const numeric = kindOf(attribute) === "number" || first?.type === "number";
  const last = items.at(-1);
  return [
    ...items.flatMap((item) => [box(item), mendButton(item)]),
    smallButton("+", `Add to ${name}`, () =>
      add(spot, numeric ? 0 : (attribute.values?.[0] ?? "")),
    ),
    singleButton("−", `Shorten ${name}`, () => last && discard(last), !last),
  ];
}

/**
 * Other ways to write a value, each keeping what it can of it.
 * @param {Spot} spot
 * @returns {Record<string, () => void>}
 */
function otherKinds(spot) {
  const { name, attribute } = spot;
  const as = (/** @type {() => unknown} */ make) => () => become(spot, make());
  const now = () => present(spot);
  const first = () => (member(now(), "Compute") ?? now().children[0] ?? now()).scalar;
  if (holdsObjects(attribute)) {
    const isItem = !spot.value.key;
    return {
      "Make it a reference": as(() => ({ Reference: "" })),
      "Start it afresh": as(() => (isItem ? {} : startingValue(name, attribute))),
    };
  }
  return {
    "Make it a number": as(() => convert(first(), "number") ?? 0),
    "Make it text": as(() => convert(first(), "string")),
    "Make it yes or no": as(() => convert(first(), "boolean") ?? true),
    "Make it a list": as(() =>
      isScalar(now()) ? [now().scalar] : now().type === "array" ? plain(now()) : [],
    ),
    "Make it an object": as(() =>
      now().type === "object" && !member(now(), "Compute") && !isUnfinished(now())
        ? plain(now())
        : {},
    ),
    "Compute it": as(() =>
      member(now(), "Compute")
        ? plain(now())
        : { Compute: now().type === "object" ? "" : write(plain(now())) },
    ),
  };
}

/** @param {Spot} spot */
function askForName({ view, path, trail, value }) {
  const key = prompt("The new name", value.key)?.trim();
  if (key) {
    view.role.edit(rename(view.role.text, path, key));
    view.reshaped(trail.replace(/[^/]*$/, encodeURIComponent(key)));
  }
}

/**
 * @param {Spot} spot
 * @param {number} [siblings] For an item: the length of its list.
 */
export function controls(spot, siblings) {
  const { name, path } = spot;
  const index = path[path.length - 1];
  /** @type {Record<string, () => void>} */
  const actions = {
    ...(siblings ? { Duplicate: () => copy(spot) } : { Rename: () => askForName(spot) }),
    ...otherKinds(spot),
  };
  const entries = Object.keys(actions).map((action) => ({ name: action }));
  const more = menu(`More for ${name}`, entries, (action) => actions[action](), "⋯");
  more.className = "more";
  return span(
    "controls",
    siblings !== undefined &&
      singleButton("↑", `Move ${name} up`, () => move(spot, index - 1), index === 0),
    siblings !== undefined &&
      singleButton("↓", `Move ${name} down`, () => move(spot, index + 1), index === siblings - 1),
    more,
    singleButton("✕", `Remove ${name}`, () => discard(spot)),
  );
}

/**
 * Marks a row so that the editor can find it and explain it.
 * @template {HTMLElement} Row
 * @param {Row} row
 * @param {Pick<Spot, "trail" | "name" | "attribute" | "stray">} spot
 */
export function labelled(row, { trail, name, attribute, stray = "" }) {
  Object.assign(row.dataset, { trail, name, help: helpFor(attribute), stray });
  return row;
}

/**
 * @param {Pick<Spot, "trail" | "name" | "attribute" | "stray">} spot
 * @param {Child[]} inputs
 * @param {Child} buttons
 */
export const field = (spot, inputs, buttons) =>
  labelled(
    make("div", { className: "field" }, span("name", spot.name), span("value", ...inputs), buttons),
    spot,
  );
