/** Collects the selected entity's ticks, and lets one go back through the last 30 seconds. */
/** @import { Frame } from "../types.js" */
import { beginDrawing, byId, canvasById, inputById, toast } from "../dom.js";
import { FONT } from "../map/shapes.js";
import { colourOfState, theme } from "../palette.js";
import { ask, repeat } from "../server.js";
import { TICKS_PER_SECOND, on, session, tell } from "../session.js";

const SPAN_TICKS = 30 * TICKS_PER_SECOND;
const POLL_MILLISECONDS = 100;
const BAND_ALPHA = 0.4;
const LABEL_MARGIN = 6;

const lastTick = () => session.frames.at(-1)?.tick ?? 0;

/** The frames under the slider. */
const band = () => (session.rewound ? session.held : session.frames);
const bandEnd = () => band().at(-1)?.tick ?? 0;

/**
 * @param {Frame[]} fresh
 * @param {number} tick
 * @param {number} reloadedAt Frames before it tell of instructions that may no longer exist.
 */
function takeIn(fresh, tick, reloadedAt) {
  const first = Math.max(reloadedAt, tick - SPAN_TICKS);
  const end = fresh[0]?.tick ?? tick + 1;
  const kept = session.frames.filter((frame) => frame.tick >= first && frame.tick < end);
  session.frames = [...kept, ...fresh];
  if (session.rewound && session.held[0].tick < reloadedAt) {
    session.rewound = null;
    toast("The packs or plugins were reloaded, so the timeline begins again.");
  }
}

async function collect() {
  const { selected: who, world } = session;
  if (!who || session.gone) {
    return;
  }
  const reply = await ask(`recording ${who} since ${lastTick()}`);
  const isOfThisWorld = world === session.world && (reply.world ?? world) === world;
  if (who !== session.selected || reply.unreachable || !isOfThisWorld) {
    return;
  }
  session.gone = !reply.ok;
  if (reply.ok) {
    takeIn(reply.frames, reply.tick, reply.reloaded_at);
  }
  tell("frame");
}

/** Each unbroken stay in one state. A stretch that was not recorded has none. */
function stays() {
  /** @type {{state: string | null, from: number, to: number}[]} */
  const found = [];
  for (const { tick, get } of band()) {
    const state = get.entity.state?.replace(/\.Default$/, "") ?? "";
    const end = found.at(-1)?.to ?? tick;
    if (end < tick) {
      found.push({ state: null, from: end, to: tick });
    }
    const last = found.at(-1);
    if (last?.state === state) {
      last.to = tick + 1;
    } else {
      found.push({ state, from: tick, to: tick + 1 });
    }
  }
  return found;
}

function drawBands() {
  const canvas = canvasById("states");
  const pen = beginDrawing(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const at = (/** @type {number} */ tick) => (1 - (bandEnd() + 1 - tick) / SPAN_TICKS) * width;
  Object.assign(pen, { font: FONT, textBaseline: "middle", fillStyle: theme().ink });
  if (!session.selected) {
    pen.fillText("The selected creature's last 30 seconds", LABEL_MARGIN, height / 2);
  }
  for (const { state, from, to } of stays()) {
    const room = at(to) - at(from);
    const label = state ?? "not recorded";
    if (state !== null) {
      Object.assign(pen, { fillStyle: colourOfState(state), globalAlpha: BAND_ALPHA });
      pen.fillRect(at(from), 0, Math.max(1, room - 1), height);
    }
    Object.assign(pen, { fillStyle: theme().ink, globalAlpha: 1 });
    if (pen.measureText(label).width + 2 * LABEL_MARGIN < room) {
      pen.fillText(label, at(from) + LABEL_MARGIN, height / 2);
    }
  }
}

function show() {
  const { rewound, stats } = session;
  const scrub = inputById("scrub");
  const age = rewound ? Math.max(lastTick(), stats?.tick ?? 0) - rewound.tick : 0;
  const ago = `−${(age / TICKS_PER_SECOND).toFixed(2)} s`;
  Object.assign(scrub, { min: -SPAN_TICKS, disabled: session.frames.length === 0 });
  Object.assign(scrub, { value: rewound ? rewound.tick - bandEnd() : 0, ariaValueText: ago });
  byId("live").textContent = rewound ? `${ago} · Go live` : "Live";
  byId("live").title = rewound ? `Showing tick ${rewound.tick}` : "";
  byId("live").toggleAttribute("disabled", !rewound);
  drawBands();
}

/**
 * A tick that was not recorded gives way to the next one in the direction of travel.
 * @param {number} ticks
 */
function rewind(ticks) {
  const frames = band();
  const wanted = bandEnd() - ticks;
  const frame =
    wanted > (session.rewound?.tick ?? Infinity)
      ? frames.find(({ tick }) => tick >= wanted)
      : frames.findLast(({ tick }) => tick <= wanted);
  Object.assign(session, { held: frames, rewound: ticks > 0 ? (frame ?? frames[0]) : null });
  tell("frame");
}

export function startTimeline() {
  byId("scrub").oninput = () => rewind(-inputById("scrub").valueAsNumber);
  byId("live").onclick = () => rewind(0);
  on(["frame", "stats", "theme"], show);
  new ResizeObserver(show).observe(byId("track"));
  repeat(POLL_MILLISECONDS, collect);
}
