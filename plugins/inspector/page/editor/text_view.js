/** A file as text. A text area turns every line ending into a line feed, and a file's must stay. */

const shown = (/** @type {string} */ text) => text.replace(/\r\n?/g, "\n");

/**
 * Where in the text a place in its shown form lies.
 * @param {string} text
 * @param {number} place
 */
function placeIn(text, place) {
  let at = 0;
  for (let count = 0; count < place; count++) {
    at += text.startsWith("\r\n", at) ? 2 : 1;
  }
  return at;
}

/**
 * The text after what was typed in a text area that showed it.
 * @param {string} text
 * @param {string} typed
 * @param {string} newline
 */
export function retype(text, typed, newline) {
  const old = shown(text);
  const shortest = Math.min(old.length, typed.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && old[head] === typed[head]) {
    head++;
  }
  while (head + tail < shortest && old.at(-1 - tail) === typed.at(-1 - tail)) {
    tail++;
  }
  const added = typed.slice(head, typed.length - tail).replaceAll("\n", newline);
  return text.slice(0, placeIn(text, head)) + added + text.slice(placeIn(text, old.length - tail));
}

/**
 * @param {string} text
 * @param {number} line From 1, as the server counts.
 * @param {number} column Zero for the first thing on the line.
 */
export function offsetOf(text, line, column) {
  const lines = text.split(/(?<=\n)/);
  const mark = Number(line === 1 && text.startsWith("\uFEFF"));
  const row = lines[line - 1] ?? "";
  const before = [...row].slice(0, column ? mark + column - 1 : Math.max(0, row.search(/\S/)));
  return lines.slice(0, line - 1).join("").length + before.join("").length;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 * @param {number} offset
 */
export function showPlace(area, text, offset) {
  const before = shown(text.slice(0, offset));
  const lineHeight = parseFloat(getComputedStyle(area).lineHeight);
  area.focus();
  area.setSelectionRange(before.length, before.length + 1);
  area.scrollTop = before.split("\n").length * lineHeight - area.clientHeight / 2;
}
