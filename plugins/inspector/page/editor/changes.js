/** What the form can do to a value, each as one step to undo. */
/** @import { Attribute, ElementType } from "../types.js" */
/** @import { RoleDocument } from "./document.js" */
/** @import { Path, Value } from "./source.js" */
import { findAttribute, newElement, requiredOf, sameWord } from "./catalogue.js";
import { duplicate, moveDown } from "./entries.js";
import { append, member, overwrite, plain, remove, replace, valueAt, write } from "./source.js";

/**
 * @typedef {object} View
 * @property {RoleDocument} role
 * @property {() => void} typed One value has changed, and the form stays as it is.
 * @property {(focus: string, label?: string) => void} reshaped The form must be made anew.
 * @property {(id: string) => void} open Goes to another file.
 */

/**
 * @typedef {object} Spot One value, and what is known of it.
 * @property {View} view
 * @property {Path} path
 * @property {string} trail Like the path, but with keys; so it outlasts changes to other members.
 * @property {Value} value
 * @property {string} name
 * @property {Attribute} attribute
 * @property {string} [stray] Why it does not belong where it is.
 */

/**
 * @param {string} trail
 * @param {string | number} step
 */
export const below = (trail, step) => `${trail}/${encodeURIComponent(step)}`;

const above = (/** @type {string} */ trail) => trail.slice(0, trail.lastIndexOf("/"));

/** Typing leaves the form alone, so a spot's own `value` may be out of date. */
export const present = (/** @type {Spot} */ { view, path }) => valueAt(view.role.text, path);

/**
 * @param {Spot} spot
 * @param {unknown} value
 */
export function typeInto({ view, path, trail }, value) {
  view.role.edit(overwrite(view.role.text, path, value), trail);
  view.typed();
}

/**
 * @param {Spot} spot
 * @param {unknown} value
 */
export function become({ view, path, trail }, value) {
  view.role.edit(replace(view.role.text, path, value));
  view.role.unfolded.add(trail);
  view.reshaped(trail);
}

/**
 * @param {Spot} spot
 * @param {unknown} added
 * @param {string} [key]
 */
export function add(spot, added, key) {
  const { view, path, trail } = spot;
  const place = below(trail, key ?? present(spot).children.length);
  view.role.edit(append(view.role.text, path, added, key));
  view.role.unfolded.add(place);
  view.reshaped(place);
}

/**
 * Keeps the same items of a list open when their numbers change.
 * @param {Spot} item
 * @param {(index: number) => number} renumber Negative for one that has gone.
 */
function followItems({ view: { role }, trail }, renumber) {
  const list = `${above(trail)}/`;
  const trails = [...role.unfolded].flatMap((open) => {
    const [, index, rest] = /^(\d+)(.*)/.exec(open.slice(list.length)) ?? [];
    if (!open.startsWith(list) || !index) {
      return [open];
    }
    return renumber(Number(index)) < 0 ? [] : [list + renumber(Number(index)) + rest];
  });
  role.unfolded = new Set(trails);
}

/** @param {Spot} spot */
export function discard(spot) {
  const { view, path, trail, value } = spot;
  const gone = path[path.length - 1];
  view.role.edit(remove(view.role.text, path));
  if (!value.key) {
    followItems(spot, (index) => (index === gone ? -1 : index - Number(index > gone)));
  }
  view.reshaped(above(trail));
}

/**
 * @param {Spot} item
 * @param {number} to The index of a neighbour.
 */
export function move(item, to) {
  const { view, path, trail } = item;
  const from = path[path.length - 1];
  view.role.edit(moveDown(view.role.text, [...path.slice(0, -1), Math.min(from, to)]));
  followItems(item, (index) => ({ [from]: to, [to]: from })[index] ?? index);
  view.reshaped(below(above(trail), to), to < from ? "up" : "down");
}

/** @param {Spot} item */
export function copy(item) {
  const { view, path, trail } = item;
  const original = path[path.length - 1];
  view.role.edit(duplicate(view.role.text, path));
  followItems(item, (index) => index + Number(index > original));
  view.reshaped(below(above(trail), original + 1));
}

/**
 * Adds what the new type requires. Of what it does not take, only untouched blanks are dropped: the
 * rest is someone's work, and stays until they remove it.
 * @param {Spot} spot
 * @param {ElementType | undefined} old
 * @param {ElementType} type
 */
export function changeType(spot, old, type) {
  const { view, path, trail } = spot;
  const blanks = requiredOf(old?.attributes ?? {});
  let { text } = view.role;
  for (const [index, child] of [...present(spot).children.entries()].reverse()) {
    const isBlank = child.key in blanks && write(blanks[child.key]) === write(plain(child));
    if (sameWord(child.key, "Type")) {
      text = replace(text, [...path, index], type.name);
    } else if (isBlank && !findAttribute(type.attributes, child.key)) {
      text = remove(text, [...path, index]);
    }
  }
  for (const [key, added] of Object.entries(newElement(type))) {
    text = member(valueAt(text, path), key) ? text : append(text, path, added, key);
  }
  view.role.edit(text);
  view.reshaped(below(trail, "Type"));
}
