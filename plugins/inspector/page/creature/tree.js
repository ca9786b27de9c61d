/** The selected NPC's instructions. Rows are made once for a role, and lit for each frame. */
/** @import { Attempt, Finding, Instruction, Part } from "../types.js" */
import { byId, fill, make, once, refresh, rounded, span } from "../dom.js";
import { openRole } from "../editor/editor.js";
import { ask } from "../server.js";
import { on, session, shownFrame, tell } from "../session.js";
import { breakpointAt, toggleBreakpoint } from "./breakpoints.js";

const DEEPEST_INDENT = 10;
const MARKS = { matched: "✓", failed: "✕", skipped: "" };

/** @type {{path: string, row: HTMLElement, mark: HTMLElement, finding: HTMLElement, stop: HTMLElement}[]} */
let rows = [];
/** @type {string | null | undefined} */
let roleAskedFor;

/**
 * @param {unknown} value
 * @returns {string}
 */
function inWords(value) {
  if (Array.isArray(value)) {
    return `[${value.map(inWords).join(", ")}]`;
  }
  return typeof value === "number" ? rounded(value) : String(value);
}

/**
 * Such as "Player Range 8", or "State Hunt" where the attribute only repeats the type.
 * @param {Part} part
 */
function describeValues({ type, values }) {
  const words = Object.entries(values).map(([name, value]) => {
    if (value === true) {
      return name;
    }
    return type.endsWith(name) ? inWords(value) : `${name} ${inWords(value)}`;
  });
  return words.length > 0 ? ` ${words.join(", ")}` : "";
}

/**
 * What an element holds follows it in brackets.
 * @param {Part[]} parts
 */
const describeParts = (parts) =>
  parts.flatMap((part, index) => {
    const next = parts[index + 1];
    const drop = part.depth - (next?.depth ?? 0);
    const joint = drop < 0 ? " (" : ")".repeat(drop) + (next ? " · " : "");
    return [make("b", {}, part.type), describeValues(part), joint];
  });

/** @param {Instruction} instruction */
function makeRow({ path, depth, file, line, name, tag, continues, parts }) {
  const split = parts.findIndex((part) => part.depth === 0 && part.kind !== "Sensor");
  const sensors = split < 0 ? parts : parts.slice(0, split);
  const effects = describeParts(parts.slice(sensors.length));
  const place = `${file.split("/").at(-1)}:${line}`;
  const mark = span("mark");
  const finding = make("div", { className: "finding" });
  const stop = make("button", {
    className: "stop",
    title: "Pause when this begins to match",
    ariaLabel: `Breakpoint at ${place}`,
  });
  stop.onclick = once(() => toggleBreakpoint(path));
  const edit = () => openRole(file.replace(/^.*\/|\.json$/gi, ""), { line, column: 0 });
  const text = make(
    "div",
    { className: "grow" },
    make(
      "button",
      { className: "place link", title: `Edit ${file}:${line}\n${path}`, onclick: edit },
      make("bdi", {}, place),
    ),
    ...describeParts(sensors),
    sensors.length === 0 && make("b", {}, "Always"),
    name && span("hint", ` “${name}”`),
    tag && span("hint", ` “${tag}”`),
    continues && span("hint", " · continues"),
    finding,
    effects.length > 0 && make("div", { className: "effects" }, "→ ", ...effects),
  );
  const row = make("li", {}, stop, mark, text);
  row.dataset.path = path;
  row.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  return { path, row, mark, finding, stop };
}

const describeFinding = (/** @type {Finding} */ { found, wanted }) =>
  [found, wanted && `wanted: ${wanted}`].filter(Boolean).join(" — ");

/** @param {Attempt} attempt */
function findings(attempt) {
  const actions = (attempt.actions ?? []).filter(({ status }) => status !== "done");
  return [
    describeFinding(attempt),
    ...actions.map((action) => `${action.type}: ${describeFinding(action) || action.status}`),
  ].map((text) => text && make("div", {}, text));
}

function light() {
  const attempts = new Map(shownFrame()?.why?.instructions.map((each) => [each.path, each]));
  for (const { path, row, mark, finding, stop } of rows) {
    const attempt = attempts.get(path);
    const status = attempt ? (attempt.matched ? "matched" : "failed") : "skipped";
    const breakpoint = breakpointAt(path);
    const changed = row.dataset.status !== status;
    if (changed) {
      row.dataset.status = status;
      Object.assign(mark, { textContent: MARKS[status], role: "img", ariaLabel: status });
    }
    /* Most of a large role's rows are idle, and must cost nothing. */
    if (changed || attempt) {
      refresh(finding, ...(attempt ? findings(attempt) : []));
    }
    if (breakpoint || stop.ariaPressed !== "false") {
      row.dataset.hit = String(Boolean(breakpoint?.hit && !session.rewound));
      stop.ariaPressed = String(Boolean(breakpoint));
    }
  }
}

async function fetchTree() {
  const who = session.selected;
  const reply = who && (await ask(`tree ${who}`));
  if (reply && who === session.selected) {
    session.tree = reply.ok ? /** @type {any} */ (reply) : null;
    tell("tree");
  }
}

export function startTree() {
  on(["tree"], () => {
    rows = session.tree?.instructions.map(makeRow) ?? [];
    fill(byId("tree"), ...rows.map(({ row }) => row));
  });
  on(["frame"], () => {
    const role = session.frames.at(-1)?.get.entity.role;
    if (role !== roleAskedFor && role) {
      fetchTree();
    }
    roleAskedFor = role;
  });
  on(["revision"], fetchTree);
  on(["tree", "frame", "stats"], light);
}
