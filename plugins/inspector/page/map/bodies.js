/** Draws creatures, players and flocks. */
/** @import { Body } from "../types.js" */
import { colourOfRole, theme } from "../palette.js";
import { session } from "../session.js";
import { camera, screenX, screenY } from "./camera.js";
import { FONT, LINE_PIXELS, angleOf, caption, line, ring } from "./shapes.js";

/** Beyond this many, outlines and flock lines are only noise, and slow. */
const CROWD = 500;
const FAINT_ALPHA = 0.3;

export const bodyRadius = () => Math.min(16, Math.max(3, camera.scale * 0.5));

/**
 * A drop that points the way it faces.
 * @param {CanvasRenderingContext2D} pen
 * @param {Body} body
 */
function outline(pen, body) {
  const radius = bodyRadius();
  const angle = angleOf(body.yaw);
  const x = screenX(body.x);
  const y = screenY(body.z);
  pen.beginPath();
  pen.moveTo(x + Math.cos(angle) * radius * 1.8, y + Math.sin(angle) * radius * 1.8);
  pen.arc(x, y, radius, angle + 1, angle - 1);
  pen.closePath();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Body} body
 */
function drawHealth(pen, body) {
  const width = bodyRadius() * 3;
  const left = screenX(body.x) - width / 2;
  const top = screenY(body.z) - bodyRadius() * 2 - 3;
  pen.fillStyle = theme().halo;
  pen.fillRect(left - 1, top - 1, width + 2, 5);
  pen.fillStyle = theme().warning;
  pen.fillRect(left, top, width * body.health, 3);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Set<string>} leaders
 */
function drawFlocks(pen, leaders) {
  const bodies = [...session.bodies.values()];
  const heads = new Map(
    bodies.filter(({ id }) => leaders.has(id)).map((body) => [body.flock, body]),
  );
  for (const body of bodies) {
    const head = body.flock && heads.get(body.flock);
    if (head === body) {
      ring(pen, body, bodyRadius() + 3.5, { colour: theme().ink, alpha: 0.7 });
    } else if (head) {
      line(pen, [body, head], { colour: theme().ink, width: 1, alpha: 0.22 });
    }
  }
}

/**
 * A label that would run into another goes a line lower.
 * @param {CanvasRenderingContext2D} pen
 * @param {Body[]} bodies
 */
function drawLabels(pen, bodies) {
  /** @type {{x: number, y: number, width: number}[]} */
  const drawn = [];
  pen.font = FONT;
  for (const body of bodies) {
    const label = body.label ?? "";
    const { width } = pen.measureText(label);
    const [x, y] = [screenX(body.x), screenY(body.z)];
    const near = drawn.filter((each) => Math.abs(each.x - x) < (each.width + width) / 2 + 4);
    const isFree = (/** @type {number} */ below) =>
      near.every((each) => Math.abs(each.y - y - below) >= LINE_PIXELS - 1);
    const lines = [1, 2, 3].map((count) => Math.round(bodyRadius()) + 3 + count * LINE_PIXELS);
    const below = lines.find(isFree) ?? lines[0];
    caption(pen, body, below, label);
    drawn.push({ x, y: y + below, width });
  }
}

/** While rewound, the selected one is drawn as it was. Only its past is known. */
function bodiesShown() {
  const then = session.rewound?.get.entity;
  if (!then) {
    return [...session.bodies.values()];
  }
  const {
    id,
    role,
    yaw,
    state,
    label = null,
    position: [x, y, z],
  } = then;
  const body = {
    id,
    role,
    x,
    y,
    z,
    yaw,
    state,
    label,
    flock: null,
    health: then.health / then.max_health,
  };
  return [...[...session.bodies.values()].filter((each) => each.id !== id), body];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Set<string>} leaders
 */
export function drawBodies(pen, leaders) {
  const { ink, halo } = theme();
  const roomy = session.bodies.size <= CROWD;
  const bodies = bodiesShown();
  if (roomy && !session.rewound) {
    drawFlocks(pen, leaders);
  }
  pen.lineWidth = 1.25;
  for (const body of bodies) {
    const isOfAnotherTime = session.rewound && body.id !== session.selected;
    outline(pen, body);
    pen.globalAlpha = body.health > 0 && !isOfAnotherTime ? 1 : FAINT_ALPHA;
    pen.fillStyle = body.role ? colourOfRole(body.role) : ink;
    pen.fill();
    if (roomy) {
      pen.strokeStyle = body.role ? ink : halo;
      pen.stroke();
    }
    if (body.health > 0 && body.health < 1) {
      drawHealth(pen, body);
    }
  }
  pen.globalAlpha = 1;
  drawLabels(
    pen,
    bodies.filter(({ label, role }) => label && (roomy || !role)),
  );
}
