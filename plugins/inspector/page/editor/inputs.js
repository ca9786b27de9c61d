/** The controls for single values and short lists of them. */
/** @import { Attribute } from "../types.js" */
/** @import { Value } from "./source.js" */
import { make } from "../dom.js";

const sameWord = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  String(a).toLowerCase() === String(b).toLowerCase();

/**
 * @param {string} text
 * @param {string} ariaLabel
 * @param {() => void} onclick
 */
export const smallButton = (text, ariaLabel, onclick, disabled = false) =>
  make("button", { className: "quiet", title: ariaLabel, ariaLabel, onclick, disabled }, text);

/**
 * A menu that acts when one of its entries is chosen.
 * @param {string} title
 * @param {{name: string, help?: string}[]} entries
 * @param {(name: string) => void} choose
 */
export function menu(title, entries, choose) {
  const options = entries.map(({ name, help = "" }) =>
    make("option", { value: name, title: help }, name),
  );
  const box = make(
    "select",
    { className: "adder", ariaLabel: title },
    make("option", { value: "" }, `${title}…`),
    ...options,
  );
  box.onchange = () => box.value && choose(box.value);
  return box;
}

/**
 * @param {string[]} words
 * @param {unknown} present
 * @param {string} ariaLabel
 * @param {(word: string) => void} set
 */
export function choice(words, present, ariaLabel, set) {
  const known = words.find((word) => sameWord(word, present));
  const all = known ? words : [String(present ?? ""), ...words];
  const box = make(
    "select",
    { ariaLabel },
    ...all.map((value) => make("option", { value }, value)),
  );
  box.value = known ?? all[0];
  box.onchange = () => set(box.value);
  return box;
}

/**
 * @param {number} present
 * @param {Attribute} attribute
 * @param {string} ariaLabel
 * @param {(value: number) => void} set
 */
function numberInput(present, { type }, ariaLabel, set) {
  const step = type === "Integer" ? "1" : "any";
  const input = make("input", {
    type: "number",
    step,
    required: true,
    value: String(present),
    ariaLabel,
  });
  input.oninput = () => Number.isFinite(input.valueAsNumber) && set(input.valueAsNumber);
  return input;
}

/**
 * @param {Value} value
 * @param {Attribute} attribute
 * @param {string} ariaLabel
 * @param {(value: unknown) => void} set
 */
export function scalarInput({ scalar }, attribute, ariaLabel, set) {
  if (typeof scalar === "number") {
    return numberInput(scalar, attribute, ariaLabel, set);
  }
  if (attribute.values && typeof scalar === "string") {
    return choice(attribute.values, scalar, ariaLabel, set);
  }
  const input = make("input", { ariaLabel, spellcheck: false });
  if (typeof scalar === "boolean") {
    return Object.assign(input, {
      type: "checkbox",
      checked: scalar,
      oninput: () => set(input.checked),
    });
  }
  if (attribute.of) {
    input.setAttribute("list", `ids-${attribute.of}`);
  }
  return Object.assign(input, { value: scalar ?? "", oninput: () => set(input.value) });
}

/** @param {Attribute} attribute */
export function helpFor({ help, inert, min, above, max, below }) {
  const bounds = Object.entries({ "at least": min, above, "at most": max, below })
    .filter(([, bound]) => bound !== undefined)
    .map(([words, bound]) => `${words} ${bound}`);
  return [
    help,
    bounds.length > 0 && `Must be ${bounds.join(" and ")}.`,
    inert && `No effect here: ${inert}`,
  ]
    .filter(Boolean)
    .join(" ");
}
