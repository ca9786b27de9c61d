/** Turns a role file into nested forms. What the field tables do not describe is still shown, by
 * its JSON type, so nothing in a file is out of reach. */
/** @import { Attribute, ElementType } from "../types.js" */
/** @import { Child } from "../dom.js" */
/** @import { Path, Value } from "./source.js" */
import { fill, make, span } from "../dom.js";
import {
  findAttribute,
  findType,
  holdsObjects,
  newElement,
  parametersOf,
  requiredOf,
  startingValue,
  typesOf,
} from "./catalogue.js";
import { choice, helpFor, menu, scalarInput, smallButton } from "./inputs.js";
import { append, member, moveDown, remove, replace, valueAt } from "./source.js";

/**
 * @typedef {object} Sheet The file being edited.
 * @property {string} text
 * @property {Set<string>} unfolded The groups that are open, by path.
 * @property {(text: string) => void} type Takes a change of one value; the form stays as it is.
 * @property {(text: string, focus: Path) => void} reshape Takes a change that needs a new form.
 */

/**
 * @typedef {object} Spot One value, and what is known of it.
 * @property {Sheet} sheet
 * @property {Path} path
 * @property {Value} value
 * @property {string} name
 * @property {Attribute} attribute
 * @property {string} [reference] For a "Modify": the file whose parameters it sets.
 */

/** @type {Record<string, Attribute>} */
const REFERENCE_KEYS = { Reference: { type: "Asset", of: "Role" }, Modify: { default: {} } };

const isScalar = (/** @type {Value} */ { type }) => type !== "object" && type !== "array";

/**
 * @param {Spot} spot
 * @param {number} index
 * @param {Partial<Spot>} known
 * @returns {Spot}
 */
function childOf({ sheet, path, value, name, attribute }, index, known = {}) {
  return { sheet, path: [...path, index], value: value.children[index], name, attribute, ...known };
}

/**
 * @param {Spot} spot
 * @param {unknown} added
 * @param {string} [key]
 */
function add({ sheet, path, value }, added, key) {
  const place = [...path, value.children.length];
  sheet.unfolded.add(place.join());
  sheet.reshape(append(sheet.text, path, added, key), place);
}

const removeButton = (/** @type {Spot} */ { sheet, path, name }) =>
  smallButton("✕", `Remove ${name}`, () =>
    sheet.reshape(remove(sheet.text, path), path.slice(0, -1)),
  );

/**
 * @param {Spot} item
 * @param {number} count
 */
function moveButtons({ sheet, path, name }, count) {
  const list = path.slice(0, -1);
  const index = path[path.length - 1];
  const move = (/** @type {number} */ to) => () =>
    sheet.reshape(moveDown(sheet.text, [...list, Math.min(index, to)]), [...list, to]);
  return [
    smallButton("↑", `Move ${name} up`, move(index - 1), index === 0),
    smallButton("↓", `Move ${name} down`, move(index + 1), index === count - 1),
  ];
}

const inputFor = (/** @type {Spot} */ { sheet, path, value, attribute, name }) =>
  scalarInput(value, attribute, name, (fresh) => sheet.type(replace(sheet.text, path, fresh)));

/** @param {Spot} spot */
function wordList(spot) {
  const { sheet, path, value, name, attribute } = spot;
  const count = value.children.length;
  const inputs = value.children.map((_, index) =>
    inputFor(childOf(spot, index, { name: `${name} ${index + 1}` })),
  );
  const numeric =
    attribute.of === "Double" || attribute.of === "Integer" || value.children[0]?.type === "number";
  return [
    ...inputs,
    smallButton("+", `Add to ${name}`, () =>
      add(spot, numeric ? 0 : (attribute.values?.[0] ?? "")),
    ),
    smallButton(
      "−",
      `Shorten ${name}`,
      () => sheet.reshape(remove(sheet.text, [...path, count - 1]), path),
      count === 0,
    ),
  ];
}

/**
 * @param {Spot} spot
 * @param {Child[]} inputs
 * @param {Child[]} controls
 */
function field({ path, name, attribute }, inputs, controls) {
  const help = helpFor(attribute);
  const label = make("span", { className: "name", title: help }, name);
  const row = make(
    "div",
    { className: "field" },
    label,
    span("value", ...inputs),
    ...controls,
    span("help", help),
  );
  row.dataset.path = path.join();
  return row;
}

/**
 * A few words that tell a folded group from its neighbours.
 * @param {Value | undefined} value
 * @returns {string}
 */
function gist(value) {
  if (value?.type === "array") {
    return value.children.map(gist).filter(Boolean).join(", ");
  }
  const words = ["Type", "Reference", "Name", "State"].map((key) => member(value, key)?.scalar);
  const parts = ["Sensor", "BodyMotion", "Actions"]
    .map((key) => member(value, key))
    .filter(Boolean);
  return [[...new Set(words)].filter(Boolean).join(" "), ...parts.map(gist)]
    .filter(Boolean)
    .join(" → ");
}

/**
 * Its contents are made when it is first opened, since a large role has thousands of values.
 * @param {Spot} spot
 * @param {Child[]} controls
 */
function group(spot, controls) {
  const { sheet, path, value, name } = spot;
  const about = value.type === "array" ? String(value.children.length) : gist(value);
  const summary = make(
    "summary",
    { title: helpFor(spot.attribute) },
    make("b", {}, name),
    " ",
    span("hint", about),
  );
  const contents = make("div", { className: "contents" });
  const details = make("details", { open: sheet.unfolded.has(path.join()) }, summary, contents);
  async function unfold() {
    const attributes = spot.reference ? await parametersOf(spot.reference) : undefined;
    const now = {
      ...spot,
      value: valueAt(sheet.text, path),
      attribute: attributes ? { attributes } : spot.attribute,
    };
    fill(contents, ...(value.type === "array" ? listForm(now) : objectForm(now)));
  }
  details.ontoggle = () => {
    sheet.unfolded[details.open ? "add" : "delete"](path.join());
    if (details.open && !contents.hasChildNodes()) {
      unfold();
    }
  };
  if (details.open) {
    unfold();
  }
  const whole = make("div", { className: "group" }, details, span("controls", ...controls));
  whole.dataset.path = path.join();
  return whole;
}

/**
 * @param {Spot} spot
 * @param {Child[]} controls
 * @returns {HTMLElement}
 */
function anyForm(spot, controls) {
  const { value, attribute } = spot;
  const formula = member(value, "Compute");
  if (formula) {
    const input = inputFor(childOf(spot, value.children.indexOf(formula), { attribute: {} }));
    return field(
      spot,
      [make("span", { className: "hint", title: "Computed" }, "="), input],
      controls,
    );
  }
  if (isScalar(value)) {
    return field(spot, [inputFor(spot)], controls);
  }
  if (value.type === "array" && value.children.every(isScalar) && !holdsObjects(attribute)) {
    return field(spot, wordList(spot), controls);
  }
  return group(spot, controls);
}

/** @param {Spot} spot */
function listForm(spot) {
  const { value, attribute } = spot;
  const noun = attribute.of ?? "Item";
  const types = typesOf(attribute.of);
  const items = value.children.map((_, index) => {
    const item = childOf(spot, index, { name: `${noun} ${index + 1}` });
    return anyForm(item, [...moveButtons(item, value.children.length), removeButton(item)]);
  });
  const addElement = (/** @type {string} */ name) =>
    add(spot, newElement(/** @type {ElementType} */ (findType(attribute.of, name))));
  const addRecord = () => add(spot, requiredOf(attribute.attributes ?? {}));
  return [
    ...items,
    types.length > 0
      ? menu(`Add ${noun}`, types, addElement)
      : smallButton("+ Add", `Add ${noun}`, addRecord),
  ];
}

/**
 * Keeps what the old type and the new one have in common, and adds what the new one requires.
 * @param {Spot} spot
 * @param {ElementType} type
 */
function changeType({ sheet, path }, type) {
  const { children } = valueAt(sheet.text, path);
  const isKept = (/** @type {Value} */ { key }) =>
    /^(\$|comment$)/i.test(key) || findAttribute(type.attributes, key).type;
  let text = sheet.text;
  for (let index = children.length - 1; index >= 0; index--) {
    if (children[index].key.toLowerCase() === "type") {
      text = replace(text, [...path, index], type.name);
    } else if (!isKept(children[index])) {
      text = remove(text, [...path, index]);
    }
  }
  for (const [key, added] of Object.entries(newElement(type))) {
    text = member(valueAt(text, path), key) ? text : append(text, path, added, key);
  }
  sheet.reshape(text, path);
}

/**
 * @param {Spot} spot
 * @param {ElementType | undefined} type
 */
function typeField(spot, type) {
  const kind = spot.attribute.of;
  const names = typesOf(kind).map(({ name }) => name);
  const chooser = choice(
    names,
    type?.name ?? member(spot.value, "Type")?.scalar,
    "Type",
    (name) => {
      const chosen = findType(kind, name);
      if (chosen) {
        changeType(spot, chosen);
      }
    },
  );
  return field({ ...spot, name: "Type", attribute: { help: type?.help } }, [chooser], []);
}

/**
 * @param {Spot} spot
 * @returns {Child[]}
 */
function objectForm(spot) {
  const { value, attribute, path } = spot;
  const reference = member(value, "Reference")?.scalar;
  const isElement = typesOf(attribute.of).length > 0 && (!reference || path.length === 0);
  const type = isElement ? findType(attribute.of, member(value, "Type")?.scalar) : undefined;
  const attributes =
    type?.attributes ?? (reference ? REFERENCE_KEYS : (attribute.attributes ?? {}));
  /* A file's own type is no choice among equals: each is written in a different way. */
  const choosesType = isElement && path.length > 0 && typesOf(attribute.of).length > 1;
  const members = value.children.map(({ key }, index) => {
    const known = findAttribute(attributes, key);
    const of = key === "Content" ? String(member(value, "Class")?.scalar) : known.of;
    const child = childOf(spot, index, { name: key, attribute: { ...known, of } });
    child.reference = key.toLowerCase() === "modify" && reference ? String(reference) : undefined;
    const isHidden = key.toLowerCase() === "type" && isElement;
    return !isHidden && anyForm(child, [removeButton(child)]);
  });
  const absent = Object.entries(attributes)
    .filter(([name]) => !member(value, name))
    .map(([name, { help }]) => ({ name, help }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const addAttribute = (/** @type {string} */ name) =>
    add(spot, startingValue(name, attributes[name]), name);
  return [
    choosesType && typeField(spot, type),
    ...members,
    absent.length > 0 && menu("Add attribute", absent, addAttribute),
  ];
}

/** @param {Sheet} sheet */
export const roleForm = (sheet) =>
  objectForm({
    sheet,
    path: [],
    value: valueAt(sheet.text, []),
    name: "Role",
    attribute: { of: "Role" },
  });
