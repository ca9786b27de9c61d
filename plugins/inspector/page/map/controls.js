/** The mouse, touch and keyboard on the map. */
import { step, togglePause } from "../clock.js";
import { byId, inputById } from "../dom.js";
import { steer, stopWalking, useTool } from "../play.js";
import { select, session } from "../session.js";
import { camera, canvas, worldAt, zoom } from "./camera.js";
import { redraw } from "./map.js";

const ZOOM_STEP = 1.4;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const PAN_PIXELS = 40;
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;

/**
 * @param {number} right
 * @param {number} down
 */
function pan(right, down) {
  inputById("follow").checked = false;
  camera.x += right / camera.scale;
  camera.z += down / camera.scale;
}

/** @param {number} direction */
function selectNext(direction) {
  const ids = [...session.bodies.keys()];
  const index = ids.indexOf(session.selected ?? "");
  select(ids.at(index < 0 ? Math.min(direction, 0) : (index + direction) % ids.length) ?? null);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => pan(-PAN_PIXELS, 0),
  ArrowRight: () => pan(PAN_PIXELS, 0),
  ArrowUp: () => pan(0, -PAN_PIXELS),
  ArrowDown: () => pan(0, PAN_PIXELS),
  "+": () => zoom(ZOOM_STEP),
  "=": () => zoom(ZOOM_STEP),
  "-": () => zoom(1 / ZOOM_STEP),
  "]": () => selectNext(1),
  "[": () => selectNext(-1),
  " ": togglePause,
  ".": step,
  Enter: () => useTool({ x: camera.x, z: camera.z }),
  Escape: () => select(null),
};

function listenToPointer() {
  /** @type {{left: number, top: number, dragging: boolean} | null} */
  let press = null;
  canvas.onpointerdown = (event) => {
    press =
      event.button === 0 ? { left: event.offsetX, top: event.offsetY, dragging: false } : null;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = ({ offsetX: left, offsetY: top }) => {
    if (press && (press.dragging || Math.hypot(left - press.left, top - press.top) > DRAG_PIXELS)) {
      pan(press.left - left, press.top - top);
      press = { left, top, dragging: true };
      redraw();
    }
  };
  canvas.onpointerup = (event) => {
    if (press && !press.dragging) {
      useTool(worldAt(event.offsetX, event.offsetY));
    }
    press = null;
  };
  canvas.onpointercancel = () => (press = null);
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL), event.offsetX, event.offsetY);
    redraw();
  };
}

export function startControls() {
  listenToPointer();
  canvas.onkeydown = (event) => {
    if (event.metaKey || (event.ctrlKey && !event.altKey)) {
      return;
    }
    steer(event.code, true);
    if (Object.hasOwn(KEYS, event.key)) {
      event.preventDefault();
      KEYS[event.key]();
      redraw();
    }
  };
  canvas.onkeyup = (event) => steer(event.code, false);
  canvas.onblur = stopWalking;
  canvas.onfocus = redraw;
  byId("zoom-in").onclick = KEYS["+"];
  byId("zoom-out").onclick = KEYS["-"];
  byId("tools").onclick = redraw;
}
