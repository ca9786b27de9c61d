/** What the parts of the page share, and how they tell each other that it has changed. */
/** @import { Body, Breakpoint, Frame, Stats, Tree } from "./types.js" */
import { ask } from "./server.js";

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
  /** While rewound: the frames that there were then, which hold still as new ones come.
   * @type {Frame[]} */
  held: [],
  /** Changes when the server starts again or loads a save. Ids then mean something else. */
  world: "",
  /** The tick of the last reload. */
  reloadedAt: 0,
  /** @type {Breakpoint[]} */
  breakpoints: [],
};

/**
 * "revision" means that packs or plugins may have changed.
 * @typedef {"bodies" | "stats" | "revision" | "selection" | "tree" | "frame" | "names" | "world"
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

/** Of those who are out of view; null while the server is being asked. @type {Map<string, string | null>} */
const farNames = new Map();
on(["world", "selection"], () => farNames.clear());

/**
 * @param {string} id
 * @param {{label?: string | null, role?: string | null}} entity
 */
const spell = (id, { label, role }) => label ?? `${role ?? "Entity"} #${id}`;

/** @param {string} id */
export function nameOf(id) {
  const known = session.bodies.get(id) ?? (id === session.selected && shownFrame()?.get.entity);
  if (known) {
    return spell(id, known);
  }
  if (id && !farNames.has(id)) {
    farNames.set(id, null);
    ask(`get ${id}`).then(({ entity }) => {
      farNames.set(id, entity ? spell(id, entity) : `#${id}, who is gone`);
      tell("names");
    });
  }
  return farNames.get(id) ?? `#${id}`;
}
