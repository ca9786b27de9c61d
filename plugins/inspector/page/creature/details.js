/** The rest of the Creature panel: who it is, its evaluator's scores, and what it remembers. */
/** @import { Condition, Entity, Why } from "../types.js" */
import { bar, byId, heading, hint, make, refresh, rounded, span } from "../dom.js";
import { openRole } from "../editor/editor.js";
import { nameOf, on, select, session, shownFrame } from "../session.js";

/** @param {Condition[]} conditions */
const conditionBars = (conditions) =>
  conditions.map(({ type, input, score }) =>
    bar(input === null ? type : `${type} (${rounded(input)})`, score, score.toFixed(2), "minor"),
  );

/** @param {Why | null | undefined} why */
function scores(why) {
  const options = why?.options ?? [];
  if (!why?.evaluator && options.length === 0) {
    return [];
  }
  const run = why?.evaluator?.run;
  const best = Math.max(1, ...options.map(({ score }) => score));
  return [
    heading("Evaluator"),
    why?.evaluator && hint(why.evaluator.status),
    ...options.flatMap(({ name, score, chosen, conditions = [] }) => [
      bar(chosen ? `${name} ✓` : name, score / best, score.toFixed(2), "major"),
      ...conditionBars(conditions),
    ]),
    run && bar("Time to choose again", run.score, run.score.toFixed(2), "major"),
    ...conditionBars(run?.conditions ?? []),
  ];
}

/**
 * @template Value
 * @param {Record<string, Value> | undefined} record
 * @param {(value: Value) => string} describe
 */
const listed = (record, describe) =>
  Object.entries(record ?? {}).map(([name, value]) => `${name}: ${describe(value)}`);

/** @param {Entity} entity */
function memory({ position, flock, navigation, targets, flags, timers, held, inventory = [] }) {
  const facts = {
    Position: [position.map((value) => value.toFixed(1)).join(", ")],
    Journey: navigation ? [navigation.summary] : [],
    Flock: flock ? [`${flock.size}, led by ${nameOf(flock.leader)}`] : [],
    Targets: listed(targets, (id) => (id ? nameOf(id) : "nobody")),
    Timers: listed(timers, ({ status, left }) => `${status}, ${left.toFixed(1)} s left`),
    Flags: listed(flags, String),
    Inventory: inventory.map(
      ({ item, count }) => `${count} × ${item}${item === held ? ", in hand" : ""}`,
    ),
  };
  const rows = Object.entries(facts).flatMap(([name, lines]) => [
    make("dt", {}, name),
    make(
      "dd",
      {},
      ...lines.map((text) => make("div", {}, text)),
      lines.length === 0 && span("hint", "none"),
    ),
  ]);
  return [heading("Memory"), make("dl", { className: "facts" }, ...rows)];
}

/** @param {Why} why */
function remark({ not_thinking: reason, note, transition, body_motion: motion }) {
  if (reason || note) {
    return reason ? `It is not thinking: ${reason}.` : note;
  }
  if (transition) {
    return "A state transition is running, and the instructions wait for it.";
  }
  return motion
    ? `Moving by ${motion.type}${motion.found ? `: ${motion.found}` : ""}`
    : "No motion is in control.";
}

/** @param {Entity} entity */
function showIdentity({ id, label, name, role, state, health, max_health: most }) {
  const title = label ?? name;
  const others = new Set([name, role ?? "player"].filter((each) => each !== title));
  refresh(byId("who"), title, span("hint", ` ${[...others].join(" · ")} #${id}`));
  const condition = session.gone ? "Gone from the world" : (state ?? "Health");
  refresh(
    byId("summary"),
    bar(condition, health / most, `${Math.ceil(health)} / ${Math.ceil(most)}`, "major"),
  );
}

function show() {
  const frame = shownFrame();
  byId("nobody").hidden = session.selected !== null;
  byId("somebody").hidden = session.selected === null;
  byId("mind").hidden = !frame?.why;
  byId("edit-role").hidden = !session.tree;
  if (frame) {
    showIdentity(frame.get.entity);
  } else {
    refresh(byId("who"), nameOf(session.selected ?? ""));
    refresh(byId("summary"), session.gone && hint("Gone from the world"));
  }
  byId("deeds").toggleAttribute("disabled", session.gone || session.rewound !== null);
  refresh(byId("remark"), frame?.why && remark(frame.why));
  refresh(byId("scores"), ...scores(frame?.why));
  refresh(byId("memory"), ...(frame ? memory(frame.get.entity) : []));
}

export function startDetails() {
  byId("deselect").onclick = () => {
    select(null);
    byId("tab-creature").focus({ preventScroll: true });
  };
  byId("edit-role").onclick = () =>
    openRole(session.tree?.file.replace(/^.*\/|\.json$/gi, "") ?? "");
  on(["frame", "tree", "names"], show);
}
