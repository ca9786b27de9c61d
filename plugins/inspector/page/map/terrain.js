/** The ground, as one small picture for each chunk. Chunks are fetched one at a time, the nearest
 * first, so that a wide view does not hold up a tick. */
import { make } from "../dom.js";
import { colourOfBlock, theme } from "../palette.js";
import { ask } from "../server.js";
import { bounds, camera, screenX, screenY } from "./camera.js";

const CHUNK = 32;
const MOST_TILES = 2048;
const SLOPE_SHADE = 0.12;
const HEIGHT_SHADE = 0.006;

/** @type {Map<string, {picture: HTMLCanvasElement, stale: boolean}>} */
const tiles = new Map();

function chunksInView() {
  const [x1, z1, x2, z2] = bounds(CHUNK);
  const chunks = [];
  for (let z = z1; z < z2; z += CHUNK) {
    for (let x = x1; x < x2; x += CHUNK) {
      chunks.push({ x, z, key: `${x} ${z}` });
    }
  }
  return chunks;
}

/**
 * Lit from the north-west.
 * @param {number[]} heights
 * @param {number} index
 */
function brightness(heights, index) {
  const here = heights[index];
  const west = index % CHUNK > 0 ? heights[index - 1] : here;
  const slope = 2 * here - west - (heights[index - CHUNK] ?? here);
  return 1 + Math.max(-2, Math.min(2, slope)) * SLOPE_SHADE + here * HEIGHT_SHADE;
}

/** @param {Record<string, any>} survey */
function paint({ heights, tops, blocks }) {
  const colours = blocks.map(colourOfBlock);
  const image = new ImageData(CHUNK, CHUNK);
  for (let index = 0; index < CHUNK * CHUNK; index++) {
    const [red, green, blue] = colours[tops[index]];
    const light = brightness(heights, index);
    image.data.set([red * light, green * light, blue * light, 255], index * 4);
  }
  const picture = make("canvas", { width: CHUNK, height: CHUNK });
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return picture;
}

/** Gives whether there was one to fetch. */
export async function fetchTile() {
  const distance = (/** @type {{x: number, z: number}} */ { x, z }) =>
    Math.hypot(x + CHUNK / 2 - camera.x, z + CHUNK / 2 - camera.z);
  const [wanted] = chunksInView()
    .filter(({ key }) => tiles.get(key)?.stale ?? true)
    .sort((a, b) => distance(a) - distance(b));
  const reply = wanted && (await ask(`terrain ${wanted.key}`));
  if (!reply?.ok) {
    return false;
  }
  if (tiles.size >= MOST_TILES) {
    tiles.clear();
  }
  tiles.set(wanted.key, { picture: paint(reply), stale: false });
  return true;
}

/** @param {number[]} [position] A block that has changed; without one, any may have. */
export function expireTerrain(position) {
  const corner = position?.map((value) => Math.floor(value / CHUNK) * CHUNK);
  for (const tile of corner ? [tiles.get(`${corner[0]} ${corner[2]}`)] : tiles.values()) {
    if (tile) {
      tile.stale = true;
    }
  }
}

/** @param {CanvasRenderingContext2D} pen */
export function drawTerrain(pen) {
  const snap = (/** @type {number} */ at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  /* The ground is muted, so that creatures stand out on it. */
  Object.assign(pen, { imageSmoothingEnabled: false, globalAlpha: theme().terrainAlpha });
  for (const { x, z, key } of chunksInView()) {
    const picture = tiles.get(key)?.picture;
    const left = snap(screenX(x));
    const top = snap(screenY(z));
    if (picture) {
      pen.drawImage(
        picture,
        left,
        top,
        snap(screenX(x + CHUNK)) - left,
        snap(screenY(z + CHUNK)) - top,
      );
    }
  }
  pen.globalAlpha = 1;
}
