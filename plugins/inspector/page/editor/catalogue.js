/** The server's field tables, from which forms are made. Mods' types are among them. */
/** @import { Attribute, ElementType } from "../types.js" */
import { suggest } from "../dom.js";
import { ask, quote } from "../server.js";
import { member, parse, plain } from "./source.js";

/** @type {ElementType[]} */
let types = [];
/** @type {Promise<void> | null} */
let loading = null;

/** The tables are large, so they are fetched when the editor first needs them. */
export function loadTypes() {
  loading ??= ask("elements").then((reply) => {
    types = reply.elements ?? types;
  });
  return loading;
}

export async function renewCatalogue() {
  loading = null;
  const { ids = {} } = await ask("pack ids");
  Object.entries(ids).forEach(([kind, names]) => suggest(`ids-${kind}`, names));
}

export const typeNames = () =>
  types.map(({ name, attributes }) => [name, Object.keys(attributes)]).join();

export const typesOf = (/** @type {string | undefined} */ kind) =>
  types.filter((type) => type.kind === kind);

/**
 * An object with no "Type" is of the type that is named after its kind, if there is one.
 * @param {string | undefined} kind
 * @param {unknown} name
 */
export const findType = (kind, name) =>
  typesOf(kind).find((type) => type.name.toLowerCase() === String(name ?? kind).toLowerCase());

/**
 * @param {Record<string, Attribute>} attributes
 * @param {string} key
 */
export const findAttribute = (attributes, key) =>
  Object.entries(attributes).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1] ?? {};

/** Whether it holds objects with attributes of their own. An asset's kind may share a name with one. */
export const holdsObjects = (/** @type {Attribute} */ { attributes, of, type = "" }) =>
  Boolean(attributes) || (!type.startsWith("Asset") && typesOf(of).length > 0);

/**
 * A new object with what it requires.
 * @param {Record<string, Attribute>} attributes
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
    return requiredOf(attributes ?? {});
  }
  return type === "Double" || type === "Integer" ? least : (values?.[0] ?? "");
}

/**
 * What a "Modify" may set: the parameters of the file that it refers to.
 * @param {string} id
 * @returns {Promise<Record<string, Attribute>>}
 */
export async function parametersOf(id) {
  const { text } = await ask(`pack read ${quote(id)}`);
  try {
    const parameters = member(parse(text ?? "{}"), "Parameters")?.children ?? [];
    return Object.fromEntries(
      parameters.flatMap((parameter) => {
        const value = member(parameter, "Value");
        const help = String(member(parameter, "Description")?.scalar ?? "");
        return value && !member(parameter, "Private")?.scalar
          ? [[parameter.key, { default: plain(value), help }]]
          : [];
      }),
    );
  } catch {
    return {}; // That file's fault is listed under Problems.
  }
}
