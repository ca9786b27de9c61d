/** Turns a role file into nested forms. What the field tables do not describe is still shown, by
 * its JSON type, so nothing in a file is out of reach. */
/** @import { ElementType } from "../types.js" */
/** @import { Child } from "../dom.js" */
/** @import { Attributes } from "./catalogue.js" */
/** @import { Spot, View } from "./changes.js" */
/** @import { Value } from "./source.js" */
import { fill, make, span } from "../dom.js";
import {
  COMPONENT,
  PARAMETER,
  REFERENCE,
  allClasses,
  contentOf,
  findAttribute,
  findType,
  holdsObjects,
  newElement,
  parametersOf,
  requiredOf,
  sameWord,
  startingValue,
  typesOf,
} from "./catalogue.js";
import { add, below, changeType, present } from "./changes.js";
import { choice, menu, namer, smallButton } from "./inputs.js";
import { box, childOf, controls, field, labelled, mendButton, wordList } from "./rows.js";
import { isScalar, member, plain, valueAt, write } from "./source.js";
import { isUnfinished } from "./validity.js";

const A_COMPONENT = "A component…";
/** @type {Attributes} */
const REMARK = { $Comment: { type: "String", help: "A note for readers." } };
const IGNORED_KEYS = /^(\$|(Comment|Type|TestType|FailReason)$)/i;

const isSingle = (/** @type {Value} */ value) => isScalar(value) || isUnfinished(value);

/**
 * A few words that tell a folded group from its neighbours.
 * @param {Value | undefined} value
 * @returns {string}
 */
function gist(value) {
  if (value?.type === "array") {
    return value.children.map(gist).filter(Boolean).join(", ");
  }
  const setting = member(value, "Value");
  if (setting && !member(value, "Type")) {
    return write(plain(setting));
  }
  const words = ["Type", "Reference", "Name", "Tag", "State"].map(
    (key) => member(value, key)?.scalar,
  );
  const parts = ["Sensor", "BodyMotion", "Actions"]
    .map((key) => member(value, key))
    .filter(Boolean);
  const chain = [[...new Set(words)].filter(Boolean).join(" "), ...parts.map(gist)];
  return chain.filter(Boolean).join(" → ") || String(member(value, "$Comment")?.scalar ?? "");
}

/**
 * Its contents are made when it is opened, since a large role has thousands of values.
 * @param {Spot} spot
 * @param {Child} buttons
 */
function group(spot, buttons) {
  const { view, trail, value, name } = spot;
  const about = span("hint");
  const summary = make("summary", {}, make("b", {}, name), " ", about);
  const contents = make("div", { className: "contents" });
  const details = make("details", { open: view.role.unfolded.has(trail) }, summary, contents);
  /** @param {Value} now */
  function show(now, open = details.open) {
    const form = now.type === "array" ? listForm : objectForm;
    about.textContent = now.type === "array" ? String(now.children.length) : gist(now);
    fill(contents, ...(open ? form({ ...spot, value: now }) : []));
  }
  /* The toggle event comes late, by when the form may have been made anew. */
  summary.onclick = () => {
    view.role.unfolded[details.open ? "delete" : "add"](trail);
    show(present(spot), !details.open);
  };
  show(value);
  const type = value.type === "object" ? tableOf(spot).type : undefined;
  const attribute = type && !value.key ? { help: type.help } : spot.attribute;
  return labelled(make("div", { className: "group" }, details, buttons), { ...spot, attribute });
}

/** A link and no button, so that it works in a file that can only be read. @param {Spot} spot */
function referenceLink(spot) {
  const link = make("a", { role: "link", tabIndex: 0 }, "Open");
  link.onclick = () => spot.view.open(String(present(spot).scalar));
  link.onkeydown = ({ key }) => void (key === "Enter" && link.click());
  return sameWord(spot.name, "Reference") && link;
}

/**
 * @param {Spot} spot
 * @param {Child} buttons
 * @returns {HTMLElement}
 */
function anyForm(spot, buttons) {
  const { value, attribute } = spot;
  const formula = member(value, "Compute");
  if (formula && isScalar(formula) && value.children.length === 1) {
    const input = box(childOf(spot, 0, { attribute: { required: true } }));
    return field(
      spot,
      [make("span", { className: "hint", title: "Computed" }, "="), input],
      buttons,
    );
  }
  if (isSingle(value)) {
    return field(spot, [box(spot), mendButton(spot), referenceLink(spot)], buttons);
  }
  if (value.type === "array" && value.children.every(isSingle) && !holdsObjects(attribute)) {
    return field(spot, wordList(spot), buttons);
  }
  return group(spot, buttons);
}

/** @param {Spot} spot */
function listForm(spot) {
  const { value, attribute } = spot;
  const noun = attribute.of ?? "Item";
  const types = typesOf(attribute.of);
  const items = value.children.map((_, index) => {
    const item = childOf(spot, index, { name: `${noun} ${index + 1}` });
    return anyForm(item, controls(item, value.children.length));
  });
  /** @param {string} name */
  function addElement(name) {
    const type = findType(attribute.of, name);
    add(spot, type ? newElement(type) : { Reference: "" });
  }
  const addRecord = () => add(spot, requiredOf(attribute.attributes ?? {}));
  return [
    ...items,
    types.length > 0
      ? menu(`Add ${noun}`, [...types, { name: A_COMPONENT }], addElement)
      : smallButton("+ Add", `Add ${noun}`, addRecord),
  ];
}

/**
 * @param {Spot} spot
 * @param {ElementType | undefined} type
 */
function typeField(spot, type) {
  const kind = spot.attribute.of;
  /* A variant is written in another way, so it is no choice among equals. */
  const names = typesOf(kind)
    .map(({ name }) => name)
    .filter((name) => kind !== "Role" || name !== "Variant");
  const written = member(spot.value, "Type")?.scalar;
  const chooser = choice(names, type?.name ?? written, "Type", (name) => {
    const chosen = findType(kind, name);
    if (chosen) {
      changeType(spot, type, chosen);
    }
  });
  chooser.ariaInvalid = String(!type);
  chooser.dataset.fault = type ? "" : written ? "No loaded plugin has this type." : "Choose one.";
  const row = { trail: below(spot.trail, "Type"), name: "Type", attribute: { help: type?.help } };
  return field(row, [chooser], null);
}

/**
 * What an object may hold. Without `attributes`, nobody knows.
 * @param {Spot} spot
 * @returns {{attributes?: Attributes, type?: ElementType, choosesType?: boolean}}
 */
function tableOf({ value, attribute, path }) {
  const written = member(value, "Type")?.scalar ?? undefined;
  if (path.length === 0 && sameWord(written, "Component")) {
    const Content = contentOf(String(member(value, "Class")?.scalar));
    return {
      attributes: { ...COMPONENT, Content, Class: { ...COMPONENT.Class, values: allClasses() } },
    };
  }
  if (path.length > 0 && member(value, "Reference") && holdsObjects(attribute)) {
    return { attributes: REFERENCE };
  }
  if (attribute.attributes || !holdsObjects(attribute)) {
    return { attributes: attribute.attributes };
  }
  const type = findType(attribute.of, written);
  const choosesType = typesOf(attribute.of).length > 1 && type?.name !== "Variant";
  return { attributes: type?.attributes, type, choosesType };
}

/**
 * @param {Spot} spot
 * @param {Attributes} attributes
 */
function attributeMenu(spot, attributes, title = "Add attribute") {
  const absent = Object.entries(attributes)
    .filter(([name]) => !member(spot.value, name))
    .map(([name, { help }]) => ({ name, help }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const choose = (/** @type {string} */ name) =>
    add(spot, startingValue(name, attributes[name]), name);
  return absent.length > 0 && menu(title, absent, choose);
}

/**
 * @param {Spot} spot
 * @param {string} noun
 * @param {(key: string) => unknown} valueFor
 */
const keyAdder = (spot, noun, valueFor) =>
  namer(noun, (key) =>
    member(present(spot), key) ? `There is already a ${key}.` : add(spot, valueFor(key), key),
  );

/** @param {Spot} spot */
function parametersForm(spot) {
  const members = spot.value.children.map(({ key }, index) => {
    const child = childOf(spot, index, {
      name: key,
      attribute: /^[_$]/.test(key) ? {} : { attributes: PARAMETER },
    });
    return anyForm(child, controls(child));
  });
  const blank = (/** @type {string} */ key) =>
    key.startsWith("_") ? [] : { Value: 0, Description: "" };
  return [...members, keyAdder(spot, "parameter", blank)];
}

/**
 * The parameters come from another file, and fill in a moment later without moving anything.
 * @param {Spot} spot
 */
function modifyForm(spot) {
  const reference = member(valueAt(spot.view.role.text, spot.path.slice(0, -1)), "Reference");
  /** @type {Attributes} */
  const known = Object.fromEntries(spot.value.children.map(({ key }) => [key, {}]));
  const rows = spot.value.children.map(({ key }, index) => {
    const child = childOf(spot, index, { name: key, attribute: known[key] });
    return { child, row: anyForm(child, controls(child)) };
  });
  const adders = span(
    "row adders",
    keyAdder(spot, "key", () => ""),
  );
  const name = () =>
    String(member(valueAt(spot.view.role.text, spot.path.slice(0, -1)), "Reference")?.scalar);
  let offered = "";
  async function offer() {
    if (offered !== name()) {
      const asked = (offered = name());
      const parameters = await parametersOf(offered);
      if (offered !== asked) {
        return;
      }
      adders.querySelector("select")?.remove();
      adders.prepend(attributeMenu(spot, parameters ?? {}, "Modify parameter") || "");
      for (const { child, row } of rows) {
        const declared = findAttribute(parameters ?? {}, child.name);
        const isStray = parameters && !declared && !/^[_$]/.test(child.name);
        Object.assign(child.attribute, declared);
        labelled(row, { ...child, stray: isStray ? `${offered} has no such parameter.` : "" });
        /* The help of the row that has the focus was shown without this. */
        row.querySelector(":focus")?.dispatchEvent(new Event("focusin", { bubbles: true }));
      }
    }
  }
  if (reference) {
    offer();
    adders.addEventListener("referencechange", offer);
  }
  return [...rows.map(({ row }) => row), adders];
}

/**
 * @param {Spot} spot
 * @returns {Child[]}
 */
function objectForm(spot) {
  const { value, attribute, name } = spot;
  if (sameWord(name, "Parameters") && !attribute.attributes) {
    return parametersForm(spot);
  }
  if (sameWord(name, "Modify")) {
    return modifyForm(spot);
  }
  const { attributes, type, choosesType } = tableOf(spot);
  const members = value.children.map(({ key }, index) => {
    const known = findAttribute({ ...REMARK, ...attributes }, key);
    const isStray = attributes && !known && !IGNORED_KEYS.test(key);
    const stray = isStray ? `${type?.name ?? name} has no such attribute.` : "";
    const child = childOf(spot, index, { name: key, attribute: known ?? {}, stray });
    const row = anyForm(child, controls(child));
    if (sameWord(key, "Reference")) {
      row.oninput = () =>
        row.parentElement?.querySelector(".adders")?.dispatchEvent(new Event("referencechange"));
    } else if (key === "Class" && spot.path.length === 0) {
      row.onchange = () => spot.view.reshaped(child.trail);
    }
    return !(sameWord(key, "Type") && (choosesType || spot.path.length === 0)) && row;
  });
  const adder = attributes
    ? attributeMenu(spot, { ...attributes, ...REMARK })
    : !choosesType && keyAdder(spot, "key", () => "");
  return [choosesType && typeField(spot, type), ...members, adder];
}

/**
 * Throws a SyntaxError if the text is no JSON object.
 * @param {View} view
 */
export function roleForm(view) {
  const value = valueAt(view.role.text, []);
  if (value.type !== "object") {
    throw new SyntaxError("a role file must be one JSON object");
  }
  return objectForm({
    view,
    path: [],
    trail: "",
    value,
    name: "This file",
    attribute: { of: "Role" },
  });
}
