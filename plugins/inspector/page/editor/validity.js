/** What is wrong with one value, as far as its field table tells. The server has the last word. */
/** @import { Attribute } from "../types.js" */
/** @import { Value } from "./source.js" */
import { sameWord } from "./catalogue.js";
import { UNFINISHED } from "./document.js";
import { isScalar, member } from "./source.js";

/** @type {Record<string, string>} */
const KINDS = { Double: "number", Integer: "number", Boolean: "boolean", String: "string" };
/** @type {Record<string, string>} */
const NAMES = { number: "a number", boolean: "yes or no", string: "text" };

/** The JSON type of what it holds, or of its items. */
export const kindOf = (/** @type {Attribute} */ { type = "", of = "" }) =>
  type === "Array" ? KINDS[of] : KINDS[type];

export const isUnfinished = (/** @type {Value} */ value) => Boolean(member(value, UNFINISHED));

/** @param {Attribute} attribute */
function boundsOf({ min, above, max, below }) {
  const bounds = Object.entries({ "at least": min, above, "at most": max, below })
    .filter(([, bound]) => bound !== undefined)
    .map(([words, bound]) => `${words} ${bound}`);
  return bounds.length > 0 ? `Must be ${bounds.join(" and ")}.` : "";
}

/** @param {Attribute} attribute */
export const helpFor = (attribute) =>
  [attribute.help, boundsOf(attribute), attribute.inert && `No effect here: ${attribute.inert}`]
    .filter(Boolean)
    .join(" ");

/**
 * The value as the kind that is wanted, if it plainly is one: 30 for "30".
 * @param {unknown} scalar
 * @param {string | undefined} kind
 */
export function convert(scalar, kind) {
  const text = String(scalar ?? "").trim();
  if (kind === "number") {
    return text && Number.isFinite(Number(text)) ? Number(text) : undefined;
  }
  if (kind === "boolean") {
    return [true, false].find((each) => sameWord(each, text));
  }
  return kind === "string" ? String(scalar ?? "") : undefined;
}

/**
 * @param {number} number
 * @param {Attribute} attribute
 */
function numberFault(number, attribute) {
  const {
    type,
    of,
    min = -Infinity,
    above = -Infinity,
    max = Infinity,
    below = Infinity,
  } = attribute;
  if ([type, of].includes("Integer") && !Number.isInteger(number)) {
    return "Must be a whole number.";
  }
  return number < min || number <= above || number > max || number >= below
    ? boundsOf(attribute)
    : "";
}

/**
 * @param {Value} value
 * @param {Attribute} attribute
 * @returns {string} Empty if nothing is.
 */
export function faultOf(value, attribute) {
  const { type, scalar } = value;
  const kind = kindOf(attribute);
  if (isUnfinished(value)) {
    return "Needs a number.";
  }
  if (!isScalar(value) || type === "null") {
    return "";
  }
  if (kind && kind !== type) {
    return `Must be ${NAMES[kind]}, but is written as ${NAMES[type]}.`;
  }
  if (typeof scalar === "number") {
    /* A default may lie outside the bounds, as -1 for "all" does. */
    return scalar === attribute.default ? "" : numberFault(scalar, attribute);
  }
  if (attribute.values && !attribute.values.some((word) => sameWord(word, scalar))) {
    return "Is none of the choices.";
  }
  const needsText = attribute.not_empty || (attribute.required && attribute.type !== "String");
  return scalar === "" && needsText ? "Must not be empty." : "";
}
