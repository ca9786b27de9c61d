/** The server's field tables, from which forms are made. Mods' types are among them. */
/** @import { Attribute, ElementType } from "../types.js" */
import { suggest } from "../dom.js";
import { ask, quote } from "../server.js";
import { member, plain, tryParse } from "./source.js";

/** @typedef {Record<string, Attribute>} Attributes */

/** What a component may stand for, and the kind of the items where that is a list. */
const LISTS = { ActionList: "Action", StateTransitionController: "StateTransition" };
const SINGLES = ["Instruction", "Sensor", "Action", "BodyMotion", "HeadMotion", "IEntityFilter"];
export const COMPONENT_CLASSES = [...SINGLES, ...Object.keys(LISTS)];

/** The usual classes, then every other kind of element. */
export const allClasses = () => [
  ...new Set([...COMPONENT_CLASSES, ...types.map(({ kind }) => kind)]),
];

/* What follows is the format's own grammar, which no field table describes. */

/** @type {Attributes} */
export const COMPONENT = {
  Class: { type: "Flag", help: "What it can stand for." },
  Content: { type: "ObjectRef", help: "What a reference to it stands for." },
  Parameters: { type: "Parameters", help: "Values that a reference may modify." },
  Interface: { type: "String", help: "The name by which a computed reference accepts it." },
  DefaultState: { type: "String", help: "The first of its own sub-states." },
  ResetOnStateChange: {
    type: "Boolean",
    default: true,
    help: "Whether it begins there each time.",
  },
};

/** @type {Attributes} */
export const REFERENCE = {
  Reference: { type: "Asset", of: "Role", required: true, help: "The component to use." },
  Modify: { type: "CodecObject", help: "Other values for its parameters." },
  Interfaces: { type: "StringList", help: "What a computed reference may name." },
  Enabled: { type: "Boolean", default: true, help: "False leaves it out when the role is built." },
  Continue: { type: "Boolean", default: true, help: "Whether later instructions are tried too." },
  Weight: { type: "Double", default: 1, help: "Its share, within a Random instruction." },
  Nullable: { type: "Boolean", default: true, help: "Whether it may name nothing." },
  Local: { type: "Boolean", default: true, help: "Whether it names an instruction of this file." },
};

/** @type {Attributes} */
export const PARAMETER = {
  Value: { help: "Its value, unless it is modified. The ⋯ menu changes its kind." },
  Description: { type: "String", help: "What it is for." },
  TypeHint: { type: "String", default: "String", help: "What an empty list would hold." },
  Validate: { type: "String", help: "An expression that its value, v, must make true." },
  Confine: { type: "String", help: "An expression that gives the value to use in place of v." },
  Private: { type: "Boolean", default: true, help: "Whether it may not be modified." },
};

/** @type {ElementType[]} */
let types = [];
/** @type {Promise<void> | null} */
let loading = null;
/** @type {Map<string, Promise<Attributes | null>>} */
const parameters = new Map();
/** The packs into which files may be written, by name. @type {string[]} */
export let packFolders = [];
/** The roles that are neither templates nor components. @type {string[]} */
export let spawnable = [];

/** The tables are large, so they are fetched when the editor first needs them. */
export function loadTypes() {
  loading ??= ask("elements").then((reply) => {
    types = reply.elements ?? types;
    loading = reply.ok ? loading : null;
  });
  return loading;
}

export async function renewCatalogue() {
  loading = null;
  parameters.clear();
  const [{ ids = {}, folders }, { role }] = await Promise.all([ask("pack ids"), ask("names")]);
  packFolders = folders ?? packFolders;
  spawnable = role ?? spawnable;
  suggest("spawnable", spawnable);
  Object.entries(ids).forEach(([kind, names]) => suggest(`ids-${kind}`, names));
}

export const typeNames = () =>
  types.map(({ name, attributes }) => [name, Object.keys(attributes)]).join();

export const typesOf = (/** @type {string | undefined} */ kind) =>
  types.filter((type) => type.kind === kind);

export const sameWord = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  String(a).toLowerCase() === String(b).toLowerCase();

/**
 * An object with no "Type" is of the type that is named after its kind, or of its only one.
 * @param {string | undefined} kind
 * @param {unknown} name
 */
export function findType(kind, name) {
  const all = typesOf(kind);
  const only = name === undefined && all.length === 1 ? all[0] : undefined;
  return all.find((type) => sameWord(type.name, name ?? kind)) ?? only;
}

/**
 * @param {Attributes} attributes
 * @param {string} key
 */
export const findAttribute = (attributes, key) =>
  Object.entries(attributes).find(([name]) => sameWord(name, key))?.[1];

/** Whether it holds objects with attributes of their own. An asset's kind may share a name with one. */
export const holdsObjects = (/** @type {Attribute} */ { attributes, of, type = "" }) =>
  Boolean(attributes) || (!type.startsWith("Asset") && typesOf(of).length > 0);

/**
 * @param {string} name A component's Class.
 * @returns {Attribute}
 */
export function contentOf(name) {
  const items = Object.entries(LISTS).find(([list]) => list === name)?.[1];
  return { ...COMPONENT.Content, type: items ? "Array" : "ObjectRef", of: items ?? name };
}

/**
 * A new object with what it requires.
 * @param {Attributes} attributes
 * @returns {Record<string, unknown>}
 */
export function requiredOf(attributes) {
  const required = Object.entries(attributes).filter(([, attribute]) => attribute.required);
  return Object.fromEntries(
    required.map(([name, attribute]) => [name, startingValue(name, attribute)]),
  );
}

/** @param {ElementType} type */
export const newElement = ({ kind, name, attributes }) => ({
  ...(name === kind ? {} : { Type: name }),
  ...requiredOf(attributes),
});

/**
 * What an attribute holds when it is first added.
 * @param {string} name
 * @param {Attribute} attribute
 * @returns {unknown}
 */
export function startingValue(name, attribute) {
  const { type = "", of, values, attributes, min, above } = attribute;
  const least = min ?? (above ?? -1) + 1;
  if (attribute.default !== null && attribute.default !== undefined) {
    return attribute.default;
  }
  if (type === "Array" && (of === "Double" || of === "Integer")) {
    return [least, least];
  }
  /* The format calls some lists, such as Actions, an ObjectRef; only their names tell. */
  if (/Array|List|Set/.test(type) || (type === "ObjectRef" && /(s|List)$/.test(name))) {
    return [];
  }
  if (holdsObjects(attribute) || type === "Parameters" || (type === "CodecObject" && !of)) {
    return requiredOf(attributes ?? findType(of, undefined)?.attributes ?? {});
  }
  if (type === "Boolean") {
    return true;
  }
  return type === "Double" || type === "Integer" ? least : (values?.[0] ?? "");
}

/** @type {Record<string, string>} */
const PARAMETER_TYPES = { number: "Double", boolean: "Boolean", string: "String" };

/** @param {string} id */
async function readParameters(id) {
  const file = tryParse((await ask(`pack read ${quote(id)}`)).text ?? "");
  if (!file) {
    return null;
  }
  const declared = member(file, "Parameters")?.children ?? [];
  /** @type {Attributes} */
  const found = {};
  for (const parameter of declared) {
    const value = member(parameter, "Value");
    const help = String(member(parameter, "Description")?.scalar ?? "");
    if (parameter.key === "_ImportStates") {
      const states = parameter.children.map(({ scalar }) => scalar);
      found._ExportStates = { default: states, help: `Your states for: ${states.join(", ")}.` };
    } else if (value && !member(parameter, "Private")?.scalar) {
      found[parameter.key] = { type: PARAMETER_TYPES[value.type], default: plain(value), help };
    }
  }
  return found;
}

/**
 * What a "Modify" may set: the parameters of the file that it refers to. Null if there is none.
 * @param {string} id
 */
export function parametersOf(id) {
  const known = parameters.get(id) ?? readParameters(id);
  parameters.set(id, known);
  return known;
}
