/** Who is in view: the map's legend, and a list to pick from. */
/** @import { Body } from "../types.js" */
import { byId, make, refresh, span, swatch } from "../dom.js";
import { colourOfRole, theme } from "../palette.js";
import { nameOf, on, select, session } from "../session.js";

const LONGEST_LIST = 60;
const LONGEST_LEGEND = 8;

const colourOf = (/** @type {string | null} */ role) => (role ? colourOfRole(role) : theme().ink);

function showLegend() {
  /** @type {Map<string | null, number>} */
  const counts = new Map();
  session.bodies.forEach(({ role }) => counts.set(role, (counts.get(role) ?? 0) + 1));
  const { total, bodies } = session;
  const entries = [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, LONGEST_LEGEND)
    .map(([role, count]) =>
      make("li", {}, swatch(colourOf(role)), ` ${role ?? "Player"} `, span("hint", String(count))),
    );
  const sample = `${bodies.size.toLocaleString()} of ${total.toLocaleString()} shown; zoom in for all`;
  refresh(
    byId("legend"),
    ...entries,
    total > bodies.size && make("li", { className: "hint" }, sample),
  );
}

/**
 * Rows are kept while their creature is listed, so that focus stays where it is.
 * @param {Body[]} listed
 */
function showList(listed) {
  const list = byId("roster");
  const ids = listed.map(({ id }) => `pick-${id}`);
  [...list.children].filter((row) => !ids.includes(row.id)).forEach((row) => row.remove());
  listed.forEach(({ id, role, label, state }, index) => {
    const row =
      document.getElementById(ids[index]) ?? list.appendChild(make("li", { id: ids[index] }));
    const button =
      row.firstElementChild ??
      row.appendChild(make("button", { className: "row", onclick: () => choose(id) }));
    const name = span("grow", nameOf(id), label && span("hint", ` ${role ?? "player"}`));
    refresh(button, swatch(colourOf(role)), name, span("hint", state));
  });
}

/** @param {string} id */
function choose(id) {
  select(id);
  byId("deselect").focus({ preventScroll: true });
}

export function startRoster() {
  on(["bodies", "selection", "theme"], () => {
    showLegend();
    if (!session.selected) {
      const namedFirst = [...session.bodies.values()].sort(
        (a, b) => Number(!a.label) - Number(!b.label),
      );
      showList(namedFirst.slice(0, LONGEST_LIST));
    }
  });
}
