/** Edits JSON as text. Each edit touches only the characters that it must, so comments, layout,
 * line endings and a byte-order mark all stay as their author left them. */

/**
 * @typedef {object} Value
 * @property {"object" | "array" | "string" | "number" | "boolean" | "null"} type
 * @property {number} start
 * @property {number} end
 * @property {number} opening Where its key, or else it, starts.
 * @property {number} comma Where the comma after it stands, or -1.
 * @property {string} key
 * @property {string | number | boolean | null} scalar
 * @property {Value[]} children
 */

/** The index of a child at each level. @typedef {number[]} Path */

const BLANK = /(?:\s|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
const REST_OF_LINE = /(?:[ \t]|\/\/[^\r\n]*|\/\*.*?\*\/)*/y;
const WIDEST_LINE = 100;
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
  let child = parseValue(text, opening);
  if (keyed) {
    const colon = skip(BLANK, text, child.end);
    if (child.type !== "string" || text[colon] !== ":") {
      throw fault(text, colon);
    }
    child = { ...parseValue(text, skip(BLANK, text, colon + 1)), key: String(child.scalar) };
  }
  const after = skip(BLANK, text, child.end);
  return { ...child, opening, comma: text[after] === "," ? after : -1 };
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
export function parse(/** @type {string} */ text) {
  const root = parseValue(text, skip(BLANK, text, 0));
  if (skip(BLANK, text, root.end) < text.length) {
    throw fault(text, skip(BLANK, text, root.end));
  }
  return root;
}

/** Null for what is not valid. */
export function tryParse(/** @type {string} */ text) {
  try {
    return parse(text);
  } catch {
    return null;
  }
}

export const isScalar = (/** @type {Value} */ { type }) => type !== "object" && type !== "array";

/**
 * Where the comments that end a line do; or `at`, if something else follows on that line.
 * @param {string} text
 * @param {number} at
 */
export function endOfRemark(text, at) {
  const end = skip(REST_OF_LINE, text, at);
  return /[\r\n]/.test(text[end]) ? end : at;
}

/**
 * The path to the innermost value that holds a place in the text.
 * @param {Value} value
 * @param {number} at
 * @returns {Path}
 */
export function pathTo({ children }, at) {
  const index = children.findIndex(({ opening, end }) => opening <= at && at < end);
  return index < 0 ? [] : [index, ...pathTo(children[index], at)];
}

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
export const write = (value) =>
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
 * @param {number} at
 */
function lineAt(text, at) {
  const end = text.indexOf("\n", at);
  return text.slice(text.lastIndexOf("\n", at) + 1, end < 0 ? undefined : end).trimEnd();
}

export const lineEnding = (/** @type {string} */ text) => /\r?\n/.exec(text)?.[0] ?? "\n";

/**
 * Where an edit has made a line too long, gives the members on the way to it a line each.
 * @param {string} before
 * @param {string} after
 * @param {Path} path
 */
function wrap(before, after, path) {
  if (lineAt(before, valueAt(before, path).start).length > WIDEST_LINE) {
    return after;
  }
  let text = after;
  const step = /\n([ \t]+)/.exec(text)?.[1] ?? "  ";
  for (let depth = 0; depth <= path.length; depth++) {
    const { start, end, children } = valueAt(text, path.slice(0, depth));
    const line = lineAt(text, start);
    if (line.length > WIDEST_LINE && children.length && !/\n|\/\*/.test(text.slice(start, end))) {
      const margin = lineEnding(text) + /^[ \t]*/.exec(line)?.[0];
      const members = children.map((child) => margin + step + text.slice(child.opening, child.end));
      text = splice(text, start + 1, end - 1, members.join(",") + margin);
    }
  }
  return text;
}

/**
 * @param {string} text
 * @param {Path} path
 * @param {unknown} value
 */
export function overwrite(text, path, value) {
  const { start, end } = valueAt(text, path);
  return splice(text, start, end, write(value));
}

/** Like `overwrite`, and breaks a line that a list or object has made too long. @type {typeof overwrite} */
export function replace(text, path, value) {
  const changed = overwrite(text, path, value);
  return typeof value === "object" ? wrap(text, changed, path) : changed;
}

/**
 * @param {string} text
 * @param {Path} path
 * @param {string} key
 */
export function rename(text, path, key) {
  const { opening } = valueAt(text, path);
  return splice(text, opening, skip(SCALAR, text, opening), JSON.stringify(key));
}

/**
 * Adds a last item to a list or, with a key, a last member to an object.
 * @param {string} text
 * @param {Path} path
 * @param {unknown} value
 * @param {string} [key]
 */
export function append(text, path, value, key) {
  const added = (key === undefined ? "" : `${JSON.stringify(key)}: `) + write(value);
  return wrap(text, appendText(text, valueAt(text, path), added), path);
}

/**
 * @param {string} text
 * @param {Value} container
 * @param {string} added
 */
function appendText(text, { type, start, end, children }, added) {
  const last = children.at(-1);
  if (!last) {
    const isBare = type === "object" && end === start + 2;
    return splice(text, start + 1, start + 1, isBare ? ` ${added} ` : added);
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
