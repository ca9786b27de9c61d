/** Pause, step and speed, and the figures beside them. */
import { byId, fill, make, selectById, toast } from "./dom.js";
import { ask, connection, repeat } from "./server.js";
import { on, select, session, tell } from "./session.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const POLL_MILLISECONDS = 500;

let revision = -1;
let askings = 0;
let lastHeard = 0;

/**
 * Nothing that was learnt of another world holds. Who was selected stays so, if they are in this one.
 * @param {string} world
 */
async function enter(world) {
  const before = session.frames.at(-1)?.get.entity;
  session.world = world;
  revision = -1;
  select(null);
  tell("world");
  const { entity } = before ? await ask(`get ${before.id}`) : { entity: null };
  if (
    entity &&
    entity.role === before?.role &&
    entity.label === before?.label &&
    !session.selected
  ) {
    select(entity.id);
  }
}

export async function refreshStats() {
  const asking = ++askings;
  const [stats, inspection] = await Promise.all([ask("stats"), ask("inspection")]);
  if (!stats.ok || asking < lastHeard) {
    return;
  }
  lastHeard = asking;
  if (inspection.ok && inspection.world !== session.world) {
    enter(inspection.world);
  }
  session.stats = /** @type {any} */ (stats);
  session.reloadedAt = inspection.reloaded_at ?? 0;
  session.breakpoints = inspection.breakpoints ?? [];
  tell("stats");
  if (stats.pack_revision !== revision) {
    revision = stats.pack_revision;
    tell("revision");
  }
}

/** @param {string[]} lines */
async function control(...lines) {
  for (const line of lines) {
    const reply = await ask(line);
    if (!reply.ok) {
      toast(reply.error);
    }
  }
  await refreshStats();
}

export const togglePause = () => control(session.stats?.paused ? "resume" : "pause");
export const step = () => control("pause", "step 1");

function show() {
  if (!session.stats) {
    return;
  }
  const { tick, npcs, paused, speed, tick_ms: time } = session.stats;
  const speeds = selectById("speed");
  byId("pause").textContent = paused ? "Resume" : "Pause";
  byId("vitals").textContent = [
    `${paused ? "Paused at tick" : "Tick"} ${tick.toLocaleString()}`,
    `${npcs.toLocaleString()} ${npcs === 1 ? "NPC" : "NPCs"}`,
    `${time.median.toFixed(2)} ms a tick`,
  ].join("  ·  ");
  if (speeds.value !== String(speed)) {
    const all = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    fill(speeds, ...all.map((each) => make("option", { value: String(each) }, `${each}×`)));
    speeds.value = String(speed);
  }
}

export function startClock() {
  byId("pause").onclick = togglePause;
  byId("step").onclick = step;
  byId("speed").onchange = () => control(`speed ${selectById("speed").value}`);
  connection.addEventListener("reconnected", () => (revision = -1));
  on(["stats"], show);
  repeat(POLL_MILLISECONDS, refreshStats);
}
