/** Draws what the selected NPC senses and intends, in the tick that is being looked at. */
/** @import { Entity, Frame, Part } from "../types.js" */
import { rounded } from "../dom.js";
import { theme } from "../palette.js";
import { session, shownFrame } from "../session.js";
import { bodyRadius } from "./bodies.js";
import { camera, screenX, screenY } from "./camera.js";
import {
  LINE_PIXELS,
  RADIANS_PER_DEGREE,
  angleOf,
  caption,
  line,
  placeOf,
  ring,
} from "./shapes.js";

const TOOLBAR_PIXELS = 60;
const SECTOR_ALPHA = 0.12;
/** Canvas is slow to dash a huge circle, and nobody could see it. */
const LARGEST_RING_PIXELS = 5000;

/**
 * The sensors in one instruction that have a range, each with the sector that it or a filter sets.
 * @param {Part[]} parts
 */
function reaches(parts) {
  /** @type {{type: string, range: number, sector: number}[]} */
  const found = [];
  for (const { kind, type, values } of parts) {
    if (kind === "Sensor" && typeof values.Range === "number") {
      found.push({ type, range: values.Range, sector: 0 });
    }
    const last = found.at(-1);
    if (last && typeof values.ViewSector === "number") {
      last.sector = values.ViewSector;
    }
  }
  return found;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Entity} entity
 * @param {number} radius
 * @param {number} degrees
 */
function drawSector(pen, entity, radius, degrees) {
  const { x, z } = placeOf(entity.position);
  const facing = angleOf(entity.body.head_yaw);
  const half = (degrees * RADIANS_PER_DEGREE) / 2;
  pen.beginPath();
  pen.moveTo(screenX(x), screenY(z));
  pen.arc(screenX(x), screenY(z), radius, facing - half, facing + half);
  Object.assign(pen, { fillStyle: theme().accent, globalAlpha: SECTOR_ALPHA });
  pen.fill();
  pen.globalAlpha = 1;
}

/**
 * Its top if that is well in view or the ring is small, and otherwise the point nearest the middle of the map.
 * @param {{x: number, z: number}} centre
 * @param {number} range
 */
function pointOnRing({ x, z }, range) {
  const topShows = screenY(z - range) > TOOLBAR_PIXELS || range * camera.scale < TOOLBAR_PIXELS;
  const angle = topShows ? -Math.PI / 2 : Math.atan2(camera.z - z, camera.x - x);
  return { x: x + Math.cos(angle) * range, z: z + Math.sin(angle) * range };
}

/**
 * Only the sensors that it tried, since a large role has dozens.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 */
function drawRanges(pen, { why, get: { entity } }) {
  const here = placeOf(entity.position);
  const tried = new Map(why?.instructions.map(({ path, matched }) => [path, matched]));
  /** The radii that have a caption. @type {number[]} */
  const captioned = [];
  for (const { path, parts } of session.tree?.instructions ?? []) {
    const colour = tried.get(path) ? theme().accent : theme().ink;
    for (const { type, range, sector } of tried.has(path) ? reaches(parts) : []) {
      const radius = range * camera.scale;
      const around = type === "Leash" && entity.leash ? placeOf(entity.leash) : here;
      if (radius > LARGEST_RING_PIXELS) {
        continue;
      }
      if (sector > 0) {
        drawSector(pen, entity, radius, sector);
      }
      ring(
        pen,
        around,
        radius,
        tried.get(path) ? { colour } : { colour, dash: [5, 5], alpha: 0.45 },
      );
      if (captioned.every((other) => Math.abs(other - radius) >= LINE_PIXELS)) {
        captioned.push(radius);
        caption(pen, pointOnRing(around, range), 0, `${type} ${rounded(range)}`, colour);
      }
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Entity} entity
 */
function drawIntentions(pen, entity) {
  const { ink, accent, warning } = theme();
  const here = placeOf(entity.position);
  if (entity.leash) {
    const post = placeOf(entity.leash);
    line(pen, [here, post], { colour: ink, dash: [1, 4], alpha: 0.6 });
    ring(pen, post, 3, { colour: ink });
    if (Math.hypot(post.x - here.x, post.z - here.z) * camera.scale > 4 * bodyRadius()) {
      caption(pen, post, -12, "leash");
    }
  }
  line(pen, [here, ...(entity.path ?? []).map(placeOf)], { colour: accent, width: 2.5 });
  for (const id of Object.values(entity.targets)) {
    const target = id && !session.rewound && session.bodies.get(id);
    if (target) {
      line(pen, [here, target], { colour: warning, width: 2, dash: [7, 4] });
      ring(pen, target, bodyRadius() + 7, { colour: warning, width: 2 });
    }
  }
}

/** @param {CanvasRenderingContext2D} pen */
export function drawSenses(pen) {
  const frame = shownFrame();
  if (!frame) {
    return;
  }
  const { entity } = frame.get;
  const track = (session.rewound ? session.held : session.frames).map(({ get }) =>
    placeOf(get.entity.position),
  );
  const here = (!session.rewound && session.bodies.get(entity.id)) || placeOf(entity.position);
  line(pen, track, { colour: theme().accent, width: 3, alpha: 0.2 });
  drawRanges(pen, frame);
  drawIntentions(pen, entity);
  ring(pen, here, bodyRadius() + 7, { colour: theme().accent, width: 3 });
}
