/** Keeps the map fed with what is in view, and draws it when something has changed. */
/** @import { Body, Vector } from "../types.js" */
import { beginDrawing, inputById, rounded } from "../dom.js";
import { theme } from "../palette.js";
import { ask, repeat, stream } from "../server.js";
import { TICKS_PER_SECOND, on, session, shownFrame, tell } from "../session.js";
import { bodyRadius, drawBodies } from "./bodies.js";
import { bounds, camera, canvas } from "./camera.js";
import { drawSenses } from "./senses.js";
import { caption, line, placeOf, ring } from "./shapes.js";
import { drawTerrain, expireTerrain, fetchTile } from "./terrain.js";

const VIEW_GRAIN = 8;
const GRID_BLOCKS = 8;
const LEAST_GRID_PIXELS = 40;
const MOST_BODIES = 1500;
/** A crowd is sent less often, to spare the server's tick. */
const CROWD = 400;
const RATES = { few: 15, crowd: 2 };
const MILLISECONDS = { view: 250, tile: 30, leaders: 1000, projectiles: 80 };
const HIT_TICKS = 0.8 * TICKS_PER_SECOND;
const STREAK_SECONDS = 0.04;
const EVENTS = "damaged,projectile_launched,block_changed,blocks_filled";

/** The latest hit on each entity. @type {Map<string, {tick: number, amount: number}>} */
const hits = new Map();
/** @type {{position: Vector, velocity: Vector}[]} */
let projectiles = [];
let mayHaveProjectiles = true;
/** @type {Set<string>} */
let leaders = new Set();
let lastSeen = "";
let drawIsDue = false;

/** @param {CanvasRenderingContext2D} pen */
function drawGrid(pen) {
  const [x1, z1, x2, z2] = bounds(GRID_BLOCKS);
  const style = { colour: theme().ink, width: 1, alpha: 0.06 };
  if (camera.scale * GRID_BLOCKS < LEAST_GRID_PIXELS) {
    return;
  }
  for (let x = x1; x <= x2; x += GRID_BLOCKS) {
    line(
      pen,
      [
        { x, z: z1 },
        { x, z: z2 },
      ],
      style,
    );
  }
  for (let z = z1; z <= z2; z += GRID_BLOCKS) {
    line(
      pen,
      [
        { x: x1, z },
        { x: x2, z },
      ],
      style,
    );
  }
}

/** @param {CanvasRenderingContext2D} pen */
function drawFighting(pen) {
  const { warning, ink } = theme();
  for (const [id, { tick, amount }] of hits) {
    const body = session.bodies.get(id);
    const age = Math.max(0, session.tick - tick) / HIT_TICKS;
    if (!body || age >= 1) {
      hits.delete(id);
      continue;
    }
    ring(pen, body, bodyRadius() * (1.5 + 2 * age), { colour: warning, width: 3, alpha: 1 - age });
    caption(pen, body, -bodyRadius() * (3 + 2 * age) - 6, `−${rounded(amount)}`, warning);
  }
  for (const { position, velocity } of projectiles) {
    const tail = position.map((value, axis) => value - velocity[axis] * STREAK_SECONDS);
    line(pen, [placeOf(tail), placeOf(position)], { colour: ink, width: 2 });
    ring(pen, placeOf(position), 2, { colour: warning, width: 3 });
  }
}

function draw() {
  drawIsDue = false;
  const followed = inputById("follow").checked && shownFrame();
  if (followed) {
    Object.assign(camera, placeOf(followed.get.entity.position));
  }
  const pen = beginDrawing(canvas);
  pen.fillStyle = theme().ground;
  pen.fillRect(0, 0, camera.width, camera.height);
  drawTerrain(pen);
  drawGrid(pen);
  drawSenses(pen);
  drawBodies(pen, leaders);
  if (!session.rewound) {
    drawFighting(pen);
  }
  if (canvas.matches(":focus-visible")) {
    caption(pen, camera, 0, "+");
  }
}

export function redraw() {
  if (!drawIsDue) {
    drawIsDue = true;
    requestAnimationFrame(draw);
  }
}

/** Brings a place into view, if it is not. @param {Vector} position */
export function lookAt(position) {
  const { x, z } = placeOf(position);
  const [x1, z1, x2, z2] = bounds(1);
  if (x < x1 || x > x2 || z < z1 || z > z2) {
    Object.assign(camera, { x, z });
    redraw();
  }
}

/** @param {{tick: number, total: number, columns: string[], entities?: unknown[][]}} reply */
function hearPositions({ tick, total, columns, entities }) {
  if (!entities) {
    return;
  }
  /* A world at rest needs no drawing. */
  const seen = `${total} ${entities}`;
  session.tick = tick;
  if (seen === lastSeen && hits.size === 0) {
    return;
  }
  lastSeen = seen;
  const bodies = entities.map(
    (row) => /** @type {Body} */ (Object.fromEntries(columns.map((name, at) => [name, row[at]]))),
  );
  Object.assign(session, { total, bodies: new Map(bodies.map((body) => [body.id, body])) });
  tell("bodies");
}

/** @param {{events: Record<string, any>[], dropped: number}} batch */
function hearEvents({ events, dropped }) {
  for (const event of events) {
    if (event.type === "damaged") {
      hits.set(event.victim, { tick: event.tick, amount: event.amount });
    } else if (event.type === "projectile_launched") {
      mayHaveProjectiles = true;
    } else {
      expireTerrain(event.type === "block_changed" ? event.position : undefined);
    }
  }
  if (dropped > 0) {
    expireTerrain();
  }
}

function watchView() {
  const address = () =>
    `api/positions?view=${bounds(VIEW_GRAIN).join(",")}&limit=${MOST_BODIES}` +
    `&rate=${session.total > CROWD ? RATES.crowd : RATES.few}`;
  let watched = address();
  const reopen = stream(address, hearPositions);
  repeat(MILLISECONDS.view, async () => {
    if (address() !== watched) {
      watched = address();
      reopen();
    }
  });
}

async function fetchProjectiles() {
  if (mayHaveProjectiles || projectiles.length > 0) {
    mayHaveProjectiles = false;
    const reply = await ask(`projectiles ${bounds(VIEW_GRAIN).join(" ")}`);
    projectiles = reply.projectiles ?? [];
    mayHaveProjectiles ||= reply.total > 0;
    redraw();
  }
}

async function fetchLeaders() {
  const members = new Map([...session.bodies.values()].map(({ flock, id }) => [flock, id]));
  members.delete(null);
  if (members.size > 0 && session.total <= CROWD) {
    leaders = new Set((await ask(`leaders ${[...members.values()].join(" ")}`)).leaders);
    redraw();
  }
}

function measure() {
  if (canvas.clientWidth > 0) {
    Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
  }
  redraw();
}

export function startMap() {
  measure();
  new ResizeObserver(measure).observe(canvas);
  on(["bodies", "frame", "tree", "theme"], redraw);
  on(["revision"], () => expireTerrain());
  on(["world"], () => hits.clear());
  document.addEventListener("visibilitychange", () => expireTerrain());
  watchView();
  stream(() => `api/events?types=${EVENTS}`, hearEvents);
  repeat(MILLISECONDS.projectiles, fetchProjectiles);
  repeat(MILLISECONDS.leaders, fetchLeaders);
  repeat(MILLISECONDS.tile, async () => {
    if (await fetchTile()) {
      redraw();
    }
  });
}
