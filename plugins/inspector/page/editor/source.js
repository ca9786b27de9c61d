/** Edits JSON as text. Each edit touches only the characters that it must, so comments, layout,
 * line endings and a byte-order mark all stay as their author left them. */

/**
 * @typedef {object} Value
 * @property {"object" | "array" | "string" | "number" | "boolean" | "null"} type
 * @property {number} start
 * @property {number} end
 * @property {number} opening Where its key, or else it, starts.
 * @property {number} lead Where the comments on the lines above it start, or else `opening`.
 * @property {number} comma Where the comma after it stands, or -1.
 * @property {string} key
 * @property {string | number | boolean | null} scalar
 * @property {Value[]} children
 */

/** The index of a child at each level. @typedef {number[]} Path */

const BLANK = /(?:\s|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
const REST_OF_LINE = /(?:[ \t]|\/\/[^\r\n]*|\/\*.*?\*\/)*/y;
const SPACE = /\s*/y;
const SCALAR = /"(?:\\.|[^"\\])*"|-?[\d.][\d.eE+-]*|true|false|null/y;

/**
 * @param {RegExp} pattern
 * @param {string} text
 * @param {number} at
 */
function skip(pattern, text, at) {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/**
 * @param {string} text
 * @param {number} at
 */
const fault = (text, at) =>
  new SyntaxError(`line ${text.slice(0, at).split("\n").length} is not valid JSON`);

/** @param {string} token */
function decode(token) {
  if (/^[-\d.]/.test(token)) {
    return Number(token);
  }
  return JSON.parse(token.replace(/[\t\r\n]/g, (raw) => JSON.stringify(raw).slice(1, -1)));
}

/**
 * @param {string} text
 * @param {number} from
 * @param {boolean} keyed
 * @returns {Value}
 */
function parseChild(text, from, keyed) {
  const opening = skip(BLANK, text, from);
  const lead = skip(SPACE, text, skip(REST_OF_LINE, text, from));
  let child = parseValue(text, opening);
  if (keyed) {
    const colon = skip(BLANK, text, child.end);
    if (child.type !== "string" || text[colon] !== ":") {
      throw fault(text, colon);
    }
    child = { ...parseValue(text, skip(BLANK, text, colon + 1)), key: String(child.scalar) };
  }
  const after = skip(BLANK, text, child.end);
  return { ...child, opening, lead, comma: text[after] === "," ? after : -1 };
}

/**
 * @param {string} text
 * @param {number} start
 * @returns {Value}
 */
function parseValue(text, start) {
  const base = {
    start,
    opening: start,
    lead: start,
    comma: -1,
    key: "",
    scalar: null,
    children: [],
  };
  const closer = { "{": "}", "[": "]" }[text[start]];
  if (!closer) {
    const end = skip(SCALAR, text, start);
    if (end === start) {
      throw fault(text, start);
    }
    const scalar = decode(text.slice(start, end));
    return {
      ...base,
      end,
      scalar,
      type: /** @type {Value["type"]} */ (scalar === null ? "null" : typeof scalar),
    };
  }
  const children = [];
  let at = start + 1;
  while (text[skip(BLANK, text, at)] !== closer) {
    if (children.at(-1)?.comma === -1) {
      throw fault(text, at);
    }
    const child = parseChild(text, at, closer === "}");
    children.push(child);
    at = child.comma < 0 ? child.end : child.comma + 1;
  }
  return {
    ...base,
    children,
    end: skip(BLANK, text, at) + 1,
    type: closer === "}" ? "object" : "array",
  };
}

/** Throws a SyntaxError that names the line. */
export const parse = (/** @type {string} */ text) => parseValue(text, skip(BLANK, text, 0));

/**
 * @param {string} text
 * @param {Path} path
 */
export const valueAt = (text, path) =>
  path.reduce((value, index) => value.children[index], parse(text));

/**
 * In any letter case, and the last of its name, as the server reads it.
 * @param {Value | undefined} object
 * @param {string} key
 */
export const member = (object, key) =>
  object?.children.findLast((child) => child.key.toLowerCase() === key.toLowerCase());

/**
 * @param {Value} value
 * @returns {unknown}
 */
export function plain({ type, children, scalar }) {
  if (type === "object") {
    return Object.fromEntries(children.map((child) => [child.key, plain(child)]));
  }
  return type === "array" ? children.map(plain) : scalar;
}

/**
 * On one line, spaced as people write it.
 * @param {unknown} value
 */
const write = (value) =>
  JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n */g, "")
    .replace(/\n *(?=\])/g, "")
    .replace(/\n */g, " ");

/**
 * @param {string} text
 * @param {number} from
 * @param {number} to
 */
const splice = (text, from, to, inserted = "") => text.slice(0, from) + inserted + text.slice(to);

/**
 * The line break and indentation just before a place; "" if something else stands there.
 * @param {string} text
 * @param {number} at
 */
const breakBefore = (text, at) => /\r?\n[ \t]*$/.exec(text.slice(0, at))?.[0] ?? "";

/**
 * @param {string} text
 * @param {Path} path
 * @param {unknown} value
 */
export function replace(text, path, value) {
  const { start, end } = valueAt(text, path);
  return splice(text, start, end, write(value));
}

/**
 * Adds a last item to a list or, with a key, a last member to an object.
 * @param {string} text
 * @param {Path} path
 * @param {unknown} value
 * @param {string} [key]
 */
export function append(text, path, value, key) {
  const { start, children } = valueAt(text, path);
  const added = (key === undefined ? "" : `${JSON.stringify(key)}: `) + write(value);
  const last = children.at(-1);
  if (!last) {
    return splice(text, start + 1, start + 1, added);
  }
  const gap = breakBefore(text, last.opening);
  const after = last.comma < 0 ? last.end : last.comma + 1;
  const at = gap ? skip(REST_OF_LINE, text, after) : after;
  const longer = splice(text, at, at, (gap || " ") + added);
  return last.comma < 0 ? splice(longer, last.end, last.end, ",") : longer;
}

/**
 * @param {string} text
 * @param {Path} path
 */
export function remove(text, path) {
  const siblings = valueAt(text, path.slice(0, -1)).children;
  const index = path[path.length - 1];
  const { opening, end, comma } = siblings[index];
  const rest = comma < 0 ? text : splice(text, comma, comma + 1);
  const gap = breakBefore(text, opening);
  const endsLine = /^[ \t]*\r?\n/.test(rest.slice(end));
  const from = opening - (gap ? Number(endsLine) * gap.length : Number(text[opening - 1] === " "));
  const shorter = splice(rest, from, end);
  const earlier = comma < 0 && index > 0 ? siblings[index - 1].comma : -1;
  return earlier < 0 ? shorter : splice(shorter, earlier, earlier + 1);
}

/**
 * Exchanges an item with the next, each with the comments above it.
 * @param {string} text
 * @param {Path} path
 */
export function moveDown(text, path) {
  const index = path[path.length - 1];
  const [first, second] = valueAt(text, path.slice(0, -1)).children.slice(index);
  const between = text.slice(first.end, second.lead);
  const exchanged =
    text.slice(second.lead, second.end) + between + text.slice(first.lead, first.end);
  return splice(text, first.lead, second.end, exchanged);
}

/**
 * The one stretch of UTF-8 bytes in which two texts differ, and what now stands there.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const [old, fresh] = [[...before], [...after]];
  const shortest = Math.min(old.length, fresh.length);
  const bytes = (/** @type {number} */ count) =>
    new TextEncoder().encode(old.slice(0, count).join("")).length;
  let head = 0;
  let tail = 0;
  while (head < shortest && old[head] === fresh[head]) {
    head++;
  }
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) {
    tail++;
  }
  return {
    from: bytes(head),
    to: bytes(old.length - tail),
    text: fresh.slice(head, fresh.length - tail).join(""),
  };
}
