/** Pause, step and speed, and the figures beside them. */
import { byId, fill, make, selectById, toast } from "./dom.js";
import { ask, connection, repeat } from "./server.js";
import { on, session, tell } from "./session.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const POLL_MILLISECONDS = 500;

let revision = -1;

export async function refreshStats() {
  const reply = await ask("stats");
  if (!reply.ok) {
    return;
  }
  session.stats = /** @type {any} */ (reply);
  tell("stats");
  if (reply.pack_revision !== revision) {
    revision = reply.pack_revision;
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
