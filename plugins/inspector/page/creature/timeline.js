/** Collects the selected entity's ticks, and lets one go back through the last 30 seconds. */
/** @import { Frame } from "../types.js" */
import { beginDrawing, byId, canvasById, inputById } from "../dom.js";
import { FONT } from "../map/shapes.js";
import { colourOfState, theme } from "../palette.js";
import { ask, repeat } from "../server.js";
import { TICKS_PER_SECOND, on, session, tell } from "../session.js";

const SPAN_TICKS = 30 * TICKS_PER_SECOND;
const POLL_MILLISECONDS = 100;
const BAND_ALPHA = 0.4;
const LABEL_MARGIN = 6;

const lastTick = () => session.frames.at(-1)?.tick ?? 0;

/** The past is held still while it is looked at, or it would slide away. */
async function collect() {
  const who = session.selected;
  if (!who || session.rewound) {
    return;
  }
  const reply = await ask(`recording ${who} since ${lastTick()}`);
  if (who !== session.selected || session.rewound || reply.unreachable) {
    return;
  }
  session.gone = !reply.ok;
  if (reply.ok) {
    /** @type {Frame[]} */
    const fresh = reply.frames;
    const end = fresh[0]?.tick ?? reply.tick + 1;
    const wentBack = reply.tick < lastTick();
    const kept = session.frames.filter(({ tick }) => tick < end && tick >= reply.tick - SPAN_TICKS);
    session.frames = wentBack ? [] : [...kept, ...fresh];
  }
  tell("frame");
}

/** Each unbroken stay in one state. */
function stays() {
  /** @type {{state: string, from: number, to: number}[]} */
  const found = [];
  for (const { tick, get } of session.frames) {
    const state = get.entity.state?.replace(/\.Default$/, "") ?? "";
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
  const at = (/** @type {number} */ tick) => (1 - (lastTick() + 1 - tick) / SPAN_TICKS) * width;
  Object.assign(pen, { font: FONT, textBaseline: "middle", fillStyle: theme().ink });
  if (!session.selected) {
    pen.fillText("The selected creature's last 30 seconds", LABEL_MARGIN, height / 2);
  }
  for (const { state, from, to } of stays()) {
    const room = at(to) - at(from);
    Object.assign(pen, { fillStyle: colourOfState(state), globalAlpha: BAND_ALPHA });
    pen.fillRect(at(from), 0, Math.max(1, room - 1), height);
    Object.assign(pen, { fillStyle: theme().ink, globalAlpha: 1 });
    if (pen.measureText(state).width + 2 * LABEL_MARGIN < room) {
      pen.fillText(state, at(from) + LABEL_MARGIN, height / 2);
    }
  }
}

function show() {
  const scrub = inputById("scrub");
  const ticksBack = session.rewound ? lastTick() - session.rewound.tick : 0;
  const ago = `−${(ticksBack / TICKS_PER_SECOND).toFixed(2)} s`;
  Object.assign(scrub, { min: -SPAN_TICKS, disabled: session.frames.length === 0 });
  Object.assign(scrub, { value: -ticksBack, ariaValueText: ago });
  byId("live").textContent = session.rewound ? `${ago} · Go live` : "Live";
  byId("live").toggleAttribute("disabled", !session.rewound);
  drawBands();
}

/** @param {number} ticks */
function rewind(ticks) {
  const wanted = lastTick() - ticks;
  const frame = session.frames.findLast(({ tick }) => tick <= wanted) ?? session.frames[0];
  session.rewound = ticks > 0 ? frame : null;
  tell("frame");
}

export function startTimeline() {
  byId("scrub").oninput = () => rewind(-inputById("scrub").valueAsNumber);
  byId("live").onclick = () => rewind(0);
  on(["frame", "theme"], show);
  new ResizeObserver(show).observe(byId("track"));
  repeat(POLL_MILLISECONDS, collect);
}
