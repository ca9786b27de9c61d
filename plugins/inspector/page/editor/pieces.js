/** Says a new text in terms of an old one, so that a request need carry only what is new. */

/** New text, or the bytes of the old from one place to another. @typedef {string | number[]} Piece */

/** Shorter stretches are cheaper to send than to point at. */
const LEAST_COPY = 24;
const MOST_CANDIDATES = 32;

const phrases = (/** @type {string} */ text) => text.split(/(?<=[,\n])/);

/**
 * @param {string} before
 * @param {string} after
 * @returns {Piece[]}
 */
export function piecesOf(before, after) {
  const [old, fresh] = [phrases(before), phrases(after)];
  const encoder = new TextEncoder();
  const offsets = [0];
  /** @type {Map<string, number[]>} */
  const places = new Map();
  old.forEach((phrase, at) => {
    offsets.push(offsets[at] + encoder.encode(phrase).length);
    (places.get(phrase) ?? places.set(phrase, []).get(phrase))?.push(at);
  });

  /** @type {Piece[]} */
  const pieces = [];
  let expected = 0;
  for (let at = 0; at < fresh.length;) {
    const candidates = (places.get(fresh[at]) ?? [])
      .toSorted((a, b) => Math.abs(a - expected) - Math.abs(b - expected))
      .slice(0, MOST_CANDIDATES);
    let best = { from: 0, length: 0 };
    for (const from of candidates) {
      let length = 1;
      while (at + length < fresh.length && old[from + length] === fresh[at + length]) {
        length++;
      }
      best = length > best.length ? { from, length } : best;
    }
    const range = [offsets[best.from], offsets[best.from + best.length]];
    if (range[1] - range[0] >= LEAST_COPY) {
      pieces.push(range);
      at += best.length;
      expected = best.from + best.length;
    } else {
      pieces.push((typeof pieces.at(-1) === "string" ? pieces.pop() : "") + fresh[at++]);
    }
  }
  return pieces;
}
