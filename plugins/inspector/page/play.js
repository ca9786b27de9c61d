/** Taking part: spawning, building, and a player to walk about with. */
/** @import { Entity } from "./types.js" */
import { byId, inputById, rounded, selectById, toast } from "./dom.js";
import { isShowing, showTab } from "./frame.js";
import { bodyRadius } from "./map/bodies.js";
import { camera } from "./map/camera.js";
import { ask, quote } from "./server.js";
import { on, select, session } from "./session.js";

const PLAYER = "you";
const HIT_POINTS = 5;
const PICK_MARGIN_PIXELS = 10;
/** A walk goes on until its key is let go, or for this many blocks. */
const STRIDE = 200;

/** By the place of the key, so that other layouts work too. @type {Record<string, number[]>} */
const DIRECTIONS = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] };
/** @type {Set<string>} */
const held = new Set();
let walking = Promise.resolve();

/** @typedef {{x: number, z: number}} Place */

/** @param {string} line */
async function act(line) {
  const reply = await ask(line);
  if (!reply.ok) {
    toast(reply.error);
  }
  return reply.ok;
}

const groundAt = async (/** @type {Place} */ { x, z }) =>
  (await ask(`look ${rounded(x)} 0 ${rounded(z)}`)).ground ?? 0;

const standingAt = async (/** @type {Place} */ place) =>
  `${rounded(place.x)} ${await groundAt(place)} ${rounded(place.z)}`;

/**
 * @param {Place} place
 * @param {number} above The ground's top block is at -1.
 * @param {string} block
 */
async function setBlock(place, above, block) {
  const cell = `${Math.floor(place.x)} ${(await groundAt(place)) + above} ${Math.floor(place.z)}`;
  await act(`fill ${cell} ${cell} ${quote(block)}`);
}

/** @param {Place} place */
function pick({ x, z }) {
  let nearest = null;
  let reach = (bodyRadius() + PICK_MARGIN_PIXELS) / camera.scale;
  for (const body of session.bodies.values()) {
    const distance = Math.hypot(body.x - x, body.z - z);
    if (distance < reach) {
      nearest = body.id;
      reach = distance;
    }
  }
  select(nearest);
  if (nearest) {
    showTab("creature");
  }
}

/** @param {Place} place */
async function spawn(place) {
  const role = inputById("spawn-role").value.trim();
  const flock = inputById("spawn-flock").value.trim();
  if (role) {
    await act(
      `spawn ${quote(role)} ${await standingAt(place)}${flock && ` flock ${quote(flock)}`}`,
    );
  } else {
    toast("Name a role to spawn first.");
  }
}

/** @param {string} role */
export async function spawnInView(role) {
  const { ids, error } = await ask(`spawn ${quote(role)} ${await standingAt(camera)}`);
  toast(error ?? `Spawned ${role} #${ids[0]}.`);
  select(ids?.[0] ?? session.selected);
}

/** One who has died begins again. @param {Place} place */
async function placePlayer(place) {
  if ((await look(PLAYER))?.health === 0) {
    await act(`remove ${PLAYER}`);
  }
  await act(`player ${PLAYER} ${await standingAt(place)}`);
}

/** @type {Record<string, (place: Place) => unknown>} */
const TOOLS = {
  select: pick,
  spawn,
  player: placePlayer,
  place: (place) => setBlock(place, 0, inputById("block").value.trim()),
  break: (place) => setBlock(place, -1, "Empty"),
};

export const useTool = (/** @type {Place} */ place) => TOOLS[selectById("tool").value](place);

/**
 * @param {string} who
 * @returns {Promise<Entity | undefined>}
 */
const look = async (who) => (await ask(`get ${who}`)).entity;

/** @param {number[][]} directions */
async function walk(directions) {
  const player = await look(PLAYER);
  if (!player) {
    toast("Choose “Place player” and click the map first.");
    return;
  }
  const [x, y, z] = player.position;
  const along = (/** @type {number} */ axis) =>
    directions.reduce((sum, direction) => sum + direction[axis] * STRIDE, 0);
  await act(`walk ${PLAYER} ${[x + along(0), y, z + along(1)].map(rounded).join(" ")}`);
}

/**
 * @param {string} code
 * @param {boolean} down
 */
export function steer(code, down) {
  if (Object.hasOwn(DIRECTIONS, code) && held.has(code) !== down) {
    held[down ? "add" : "delete"](code);
    const directions = [...held].map((each) => DIRECTIONS[each]);
    walking = walking.then(() => walk(directions));
  }
}

export const stopWalking = () => [...held].forEach((code) => steer(code, false));

/**
 * Has the player, who appears beside it if need be, do something to the selected entity.
 * @param {(id: string) => string[]} lines
 */
async function approach(lines) {
  const other = await look(session.selected ?? "");
  if (!other) {
    return;
  }
  if (!(await look(PLAYER))) {
    await placePlayer({ x: other.position[0] + 1.5, z: other.position[2] });
  }
  for (const line of lines(other.id)) {
    if (!(await act(line))) {
      return;
    }
  }
}

/** The box shows whether the player fights, whoever has told them to. */
function startFighting() {
  const box = inputById("fight-back");
  let clicks = 0;
  let unanswered = 0;
  async function follow() {
    const before = clicks;
    if (session.selected && isShowing("creature") && unanswered === 0) {
      const fights = Boolean((await look(PLAYER))?.components.fighter);
      box.checked = clicks === before ? fights : box.checked;
    }
  }
  /** @param {(id: string) => string} words */
  async function order(words) {
    clicks++;
    unanswered++;
    await approach((id) => [`fight ${PLAYER} ${words(id)}`]);
    unanswered--;
    await follow();
  }
  box.onchange = () => order(() => (box.checked ? "" : "off"));
  byId("fight").onclick = () => order((id) => id);
  on(["stats", "selection"], follow);
}

export function startPlay() {
  startFighting();
  byId("tool").onchange = () => {
    for (const part of byId("tools").querySelectorAll("[data-tool]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-tool") !== selectById("tool").value);
    }
  };
  byId("hit").onclick = () => approach((id) => [`hit ${PLAYER} ${id} ${HIT_POINTS}`]);
  byId("talk").onclick = () => approach((id) => [`interact ${PLAYER} ${id}`]);
  byId("feed").onclick = () => {
    const item = inputById("food").value.trim();
    if (item) {
      approach((id) => [`hold ${PLAYER} ${quote(item)}`, `interact ${PLAYER} ${id}`]);
    } else {
      toast("Name an item to feed it first.");
      byId("food").focus();
    }
  };
}
