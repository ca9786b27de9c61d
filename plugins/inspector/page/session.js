/** What the parts of the page share, and how they tell each other that it has changed. */
/** @import { Body, Breakpoint, Frame, Stats, Tree } from "./types.js" */

export const TICKS_PER_SECOND = 30;

export const session = {
  /** Who is in view, by id. @type {Map<string, Body>} */
  bodies: new Map(),
  /** How many are in view; in a crowd, `bodies` is only a sample. */
  total: 0,
  tick: 0,
  /** @type {Stats | null} */
  stats: null,
  /** @type {string | null} */
  selected: null,
  /** Whether the selected entity has left the world. */
  gone: false,
  /** @type {Tree | null} */
  tree: null,
  /** The selected entity's recent ticks, the oldest first. @type {Frame[]} */
  frames: [],
  /** The past tick that is being looked at; null for the present. @type {Frame | null} */
  rewound: null,
  /** @type {Breakpoint[]} */
  breakpoints: [],
};

/**
 * "revision" means that packs or plugins may have changed.
 * @typedef {"bodies" | "stats" | "revision" | "selection" | "tree" | "frame" | "breakpoints"
 *   | "theme" | "tab"} Topic
 */
const changes = new EventTarget();

export const tell = (/** @type {Topic} */ topic) => changes.dispatchEvent(new Event(topic));

/**
 * @param {Topic[]} topics
 * @param {() => void} listener
 */
export function on(topics, listener) {
  topics.forEach((topic) => changes.addEventListener(topic, listener));
}

export const shownFrame = () => session.rewound ?? session.frames.at(-1);

/** @param {string | null} id */
export function select(id) {
  if (id !== session.selected) {
    Object.assign(session, { selected: id, gone: false, tree: null, frames: [], rewound: null });
    tell("selection");
    tell("tree");
    tell("frame");
  }
}

/** @param {string} id */
export function nameOf(id) {
  const body = session.bodies.get(id);
  return body?.label ?? `${body?.role ?? "Entity"} #${id}`;
}
