/** A list or object taken apart into entries, each with the comments that belong to it, so that
 * they can be rearranged. Put together unchanged, they give the very same text. */
/** @import { Path, Value } from "./source.js" */
import { endOfRemark, lineEnding, valueAt } from "./source.js";

/**
 * @typedef {object} Entry
 * @property {Value} value
 * @property {string} space The white space before it, which belongs to its place.
 * @property {string} head The comments above it, and its key.
 * @property {string} body
 * @property {string} pause What stands between it and its comma.
 * @property {string} remark The comment that ends its line.
 */

/** @typedef {{opener: string, entries: Entry[], lastComma: string, closer: string}} Container */

/**
 * @param {string} text
 * @param {Value} container
 * @returns {Container}
 */
export function split(text, { start, end, children }) {
  let at = endOfRemark(text, start + 1);
  const opener = text.slice(start, at);
  const entries = children.map((value) => {
    const before = text.slice(at, value.start);
    const head = before.trimStart();
    const after = value.comma < 0 ? value.end : value.comma + 1;
    at = endOfRemark(text, after);
    return {
      value,
      space: before.slice(0, before.length - head.length),
      head,
      body: text.slice(value.start, value.end),
      pause: value.comma < 0 ? "" : text.slice(value.end, value.comma),
      remark: text.slice(after, at),
    };
  });
  const lastComma = (children.at(-1)?.comma ?? -1) < 0 ? "" : ",";
  return { opener, entries, lastComma, closer: text.slice(at, end) };
}

/**
 * @param {Container} container
 * @param {string} newline
 */
export function join({ opener, entries, lastComma, closer }, newline) {
  let text = opener;
  let remark = opener;
  /* What follows a comment must not become part of it. */
  const follow = (/** @type {string} */ next) =>
    remark.includes("//") && !/^[\r\n]/.test(next) ? newline + next : next;
  entries.forEach((entry, index) => {
    const comma = index < entries.length - 1 ? "," : lastComma;
    text += follow(entry.space + entry.head) + entry.body + entry.pause + comma + entry.remark;
    remark = entry.remark;
  });
  return text + follow(closer);
}

/**
 * @param {string} text
 * @param {Path} path Of an item.
 * @param {(entries: Entry[], index: number) => void} change
 */
function rearrange(text, path, change) {
  const list = valueAt(text, path.slice(0, -1));
  const container = split(text, list);
  change(container.entries, path[path.length - 1]);
  return text.slice(0, list.start) + join(container, lineEnding(text)) + text.slice(list.end);
}

/**
 * Exchanges an item with the next.
 * @param {string} text
 * @param {Path} path
 */
export const moveDown = (text, path) =>
  rearrange(text, path, (entries, index) => {
    const [first, second] = entries.slice(index);
    entries.splice(index, 2, { ...second, space: first.space }, { ...first, space: second.space });
  });

/**
 * @param {string} text
 * @param {Path} path
 */
export const duplicate = (text, path) =>
  rearrange(text, path, (entries, index) => {
    entries.splice(index + 1, 0, { ...entries[index], space: entries[index].space || " " });
  });
