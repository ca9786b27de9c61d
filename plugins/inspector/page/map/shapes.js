/** Strokes that the map's layers share. Places are in blocks, and sizes in pixels. */
import { theme } from "../palette.js";
import { screenX, screenY } from "./camera.js";

/** @typedef {{x: number, z: number}} Place */
/** @typedef {{colour: string, width?: number, dash?: number[], alpha?: number}} Style */

export const FONT = "500 11px Inter, system-ui, sans-serif";
export const LINE_PIXELS = 12;

/** @param {number[]} vector */
export const placeOf = ([x, , z]) => ({ x, z });

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** The canvas angle in which a yaw faces. The server gives every angle in degrees. */
export const angleOf = (/** @type {number} */ yaw) => (-yaw - 90) * RADIANS_PER_DEGREE;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Style} style
 */
function stroke(pen, { colour, width = 1.5, dash = [], alpha = 1 }) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Place[]} places
 * @param {Style} style
 */
export function line(pen, places, style) {
  pen.beginPath();
  places.forEach(({ x, z }) => pen.lineTo(screenX(x), screenY(z)));
  stroke(pen, style);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Place} centre
 * @param {number} radius
 * @param {Style} style
 */
export function ring(pen, { x, z }, radius, style) {
  pen.beginPath();
  pen.arc(screenX(x), screenY(z), radius, 0, 2 * Math.PI);
  stroke(pen, style);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Place} place
 * @param {number} below
 * @param {string} text
 */
export function caption(pen, { x, z }, below, text, colour = theme().ink) {
  Object.assign(pen, {
    font: FONT,
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
  });
  Object.assign(pen, { lineWidth: 3, strokeStyle: theme().halo, fillStyle: colour });
  pen.strokeText(text, screenX(x), screenY(z) + below);
  pen.fillText(text, screenX(x), screenY(z) + below);
}
