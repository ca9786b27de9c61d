/** Where the time of a tick goes. */
/** @import { Cost } from "../types.js" */
import { bar, byId, heading, hint, make, refresh } from "../dom.js";
import { ask } from "../server.js";
import { isShowing } from "../frame.js";
import { TICKS_PER_SECOND, on, session } from "../session.js";

const BUDGET_MILLISECONDS = 1000 / TICKS_PER_SECOND;

const duration = (/** @type {number} */ ms) =>
  ms < 1 ? `${(ms * 1000).toFixed(1)} µs` : `${ms.toFixed(2)} ms`;

/**
 * @param {string} title
 * @param {Cost[]} costs
 */
function chart(title, costs = []) {
  const bars = costs.map(({ name, kind, ms, share }) =>
    bar(kind ? `${name} (${kind})` : name, share, duration(ms)),
  );
  return [heading(title), ...bars, bars.length === 0 && hint("Nothing has been measured yet.")];
}

const seconds = (/** @type {number} */ ticks) => `${Math.round(ticks / TICKS_PER_SECOND)} s`;

/**
 * @param {number} ticks How many the shares cover.
 * @param {number} now
 */
function period(ticks, now) {
  const stale = ticks - (now - session.reloadedAt);
  return make(
    "div",
    { className: "period" },
    hint(`The shares below are of the last ${seconds(ticks)}.`),
    stale > 0 &&
      make(
        "p",
        { className: "warning" },
        `${Math.ceil((100 * stale) / ticks)}% of that time was before the last reload.`,
      ),
  );
}

function show() {
  if (!session.stats || !isShowing("cost")) {
    return;
  }
  const { tick_ms: times, cost, tick } = session.stats;
  refresh(
    byId("cost"),
    make("h2", {}, "Cost of a tick"),
    heading(`In the last minute, out of the ${BUDGET_MILLISECONDS.toFixed(0)} ms that it may take`),
    ...Object.entries(times).map(([name, ms]) => bar(name, ms / BUDGET_MILLISECONDS, duration(ms))),
    cost && period(cost.ticks, tick),
    cost && make("button", { onclick: () => ask("cost reset") }, "Measure afresh"),
    ...chart("By plugin", cost?.plugins),
    ...chart("By role", cost?.roles),
    session.tree && hint("The selected creature is traced, which makes its role cost more."),
    ...chart("By element", cost?.elements),
  );
}

export function startCost() {
  on(["stats", "tab"], show);
}
