/** Setting breakpoints, and saying so while one holds the clock. The server keeps them. */
/** @import { Breakpoint } from "../types.js" */
import { refreshStats } from "../clock.js";
import { byId, inputById, make, once, refresh, toast } from "../dom.js";
import { isShowing, showTab } from "../frame.js";
import { lookAt } from "../map/map.js";
import { ask, quote } from "../server.js";
import { nameOf, on, select, session, shownFrame, tell } from "../session.js";

/** The hit that was last gone to. */
let visited = "";
/** One that is to be brought into view, once its tree and frame have come. @type {Breakpoint | null} */
let wanted = null;
let unanswered = 0;

/** @param {string | null} path Null for the one on a change of state. */
export const breakpointAt = (path) =>
  session.breakpoints.find((each) => each.who === session.selected && each.path === path);

/** @param {string} line */
async function change(line) {
  unanswered++;
  const reply = await ask(line);
  unanswered--;
  if (!reply.ok) {
    toast(reply.error);
  }
  await refreshStats();
}

/** @param {string | null} path */
export function toggleBreakpoint(path) {
  const present = breakpointAt(path);
  return change(
    present
      ? `breakpoint clear ${present.id}`
      : `breakpoint add ${session.selected} ${path ? quote(path) : ""}`,
  );
}

/** @param {Breakpoint} hit */
function visit(hit) {
  wanted = hit;
  select(hit.who);
  session.rewound = null;
  tell("frame");
}

function bringIntoView() {
  const frame = shownFrame();
  if (
    !wanted ||
    wanted.who !== session.selected ||
    !session.tree ||
    frame?.tick !== session.stats?.tick
  ) {
    return;
  }
  const row = wanted.path && byId("tree").querySelector(`[data-path="${CSS.escape(wanted.path)}"]`);
  wanted = null;
  (row || byId("who")).scrollIntoView({ block: "center" });
  if (frame) {
    lookAt(frame.get.entity.position);
  }
}

/** @param {Breakpoint} hit */
function inWords({ who, path }) {
  const isSelected = who === session.selected;
  const row = isSelected && session.tree?.instructions.find((each) => each.path === path);
  const state = isSelected && session.frames.at(-1)?.get.entity.state;
  if (!path) {
    return `${nameOf(who)} changed state${state ? ` to ${state}` : ""}`;
  }
  const about =
    row &&
    (row.name ??
      row.tag ??
      row.parts
        .map(({ type }) => type)
        .slice(0, 4)
        .join(" · "));
  const place = row ? `${row.file.split("/").at(-1)}:${row.line}` : "an instruction";
  return `${nameOf(who)} matched ${place}${about ? ` (${about})` : ""}`;
}

function showHits() {
  const hits = session.stats?.paused ? session.breakpoints.filter(({ hit }) => hit) : [];
  const key =
    hits.length > 0 ? `${session.world} ${session.stats?.tick} ${hits.map(({ id }) => id)}` : "";
  /** @param {Breakpoint} hit */
  const line = (hit) => {
    const onclick = () => (showTab("creature"), visit(hit));
    const button = make("button", { onclick, value: String(hit.id) }, "Show");
    return make(
      "p",
      { className: "row" },
      make("span", { className: "grow" }, `Paused at a breakpoint: ${inWords(hit)}`),
      button,
    );
  };
  byId("halt").hidden = hits.length === 0;
  refresh(byId("halt"), ...hits.map(line));
  if (key && key !== visited) {
    visited = key;
    if (!isShowing("editor")) {
      showTab("creature");
    }
    visit(hits.find(({ who }) => who === session.selected) ?? hits[0]);
  }
}

/** Those of others, and those whose instruction a reload has taken away, have no row to show them. */
function showOthers() {
  const hasRow = (/** @type {Breakpoint} */ { who, path }) =>
    who === session.selected &&
    (!path || !session.tree || session.tree.instructions.some((each) => each.path === path));
  const others = session.breakpoints.filter((each) => !hasRow(each));
  const names = [...new Set(others.map(({ who }) => nameOf(who)))].join(", ");
  const clear = () => others.forEach(({ id }) => change(`breakpoint clear ${id}`));
  byId("other-breakpoints").hidden = others.length === 0;
  refresh(
    byId("other-names"),
    `${session.selected ? "Other breakpoints" : "Breakpoints"}: ${others.length}, on ${names}`,
  );
  byId("clear-breakpoints").onclick = once(clear);
}

export function startBreakpoints() {
  const onState = inputById("break-on-state");
  onState.onclick = (event) => (event.detail > 1 ? event.preventDefault() : toggleBreakpoint(null));
  on(["stats", "selection"], () => {
    // An older reply must not undo a click whose own is still on its way.
    onState.checked = unanswered > 0 ? onState.checked : Boolean(breakpointAt(null));
  });
  on(["stats", "frame", "tree", "names"], () => {
    showHits();
    showOthers();
    bringIntoView();
  });
}
