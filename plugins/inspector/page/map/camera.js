/** Which part of the world the map shows. X runs right and Z down, so forward is up. */
import { canvasById } from "../dom.js";

const LEAST_SCALE = 2;
const MOST_SCALE = 80;

export const canvas = canvasById("map");

/** Its centre in blocks, and pixels to a block. The size is kept here, since asking is slow. */
export const camera = { x: 0, z: 0, scale: 12, width: 0, height: 0 };

export const screenX = (/** @type {number} */ x) =>
  (x - camera.x) * camera.scale + camera.width / 2;
export const screenY = (/** @type {number} */ z) =>
  (z - camera.z) * camera.scale + camera.height / 2;

/**
 * @param {number} left
 * @param {number} top
 */
export function worldAt(left, top) {
  return {
    x: camera.x + (left - camera.width / 2) / camera.scale,
    z: camera.z + (top - camera.height / 2) / camera.scale,
  };
}

/**
 * The view as X1, Z1, X2, Z2, widened to multiples of `grain` so that it seldom changes.
 * @param {number} grain
 */
export function bounds(grain) {
  const low = worldAt(0, 0);
  const high = worldAt(camera.width, camera.height);
  return [
    ...[low.x, low.z].map((value) => Math.floor(value / grain) * grain),
    ...[high.x, high.z].map((value) => Math.ceil(value / grain) * grain),
  ];
}

/**
 * Keeps the given point of the screen where it is.
 * @param {number} factor
 */
export function zoom(factor, left = camera.width / 2, top = camera.height / 2) {
  const before = worldAt(left, top);
  camera.scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, camera.scale * factor));
  const after = worldAt(left, top);
  camera.x += before.x - after.x;
  camera.z += before.z - after.z;
}
