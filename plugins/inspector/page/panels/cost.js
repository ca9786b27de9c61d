/** Where the time of a tick goes. */
/** @import { Cost } from "../types.js" */
import { bar, byId, heading, hint, make, refresh } from "../dom.js";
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

function show() {
  if (!session.stats || !isShowing("cost")) {
    return;
  }
  const { tick_ms: times, cost } = session.stats;
  refresh(
    byId("cost"),
    make("h2", {}, "Cost of a tick"),
    heading(`Out of the ${BUDGET_MILLISECONDS.toFixed(0)} ms that it may take`),
    ...Object.entries(times).map(([name, ms]) => bar(name, ms / BUDGET_MILLISECONDS, duration(ms))),
    ...chart("By plugin", cost?.plugins),
    ...chart("By role", cost?.roles),
    ...chart("By element", cost?.elements),
  );
}

export function startCost() {
  on(["stats", "tab"], show);
}
