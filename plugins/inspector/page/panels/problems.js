/** What `check` finds in the pack folders, and why a reload was refused. */
import { byId, fill, hint, inputById, make, selectById, span } from "../dom.js";
import { openRole } from "../editor/editor.js";
import { ask } from "../server.js";
import { on } from "../session.js";

/** @typedef {{file: string, line: number, column: number, pack: string | null}} Place */
/** @typedef {Place & {severity: string, code: string, message: string, through: Place[]}} Problem */

const PAGE = 100;

/** @type {Problem[]} */
let problems = [];
let shown = PAGE;
let askings = 0;

const where = (/** @type {Place} */ { pack, file, line, column }) =>
  [pack, file].filter(Boolean).join("/") + (line ? `:${line}:${column}` : "");

/**
 * @param {Place} place
 * @param {string} lead
 */
function placeLine(place, lead) {
  const id = /NPC\/Roles\/(?:.*\/)?([^/]+)\.json$/i.exec(place.file)?.[1];
  const onclick = () => openRole(id ?? "", place);
  const link =
    id && make("button", { className: "link", title: "Open in the editor", onclick }, where(place));
  return make("div", { className: "place" }, lead, link || where(place));
}

/** @param {Problem} problem */
function makeItem(problem) {
  const { severity, message, code, through } = problem;
  return make(
    "div",
    { className: "item" },
    span(severity === "error" ? "badge warning" : "badge", severity),
    ` ${message} `,
    span("hint", `[${code}]`),
    placeLine(problem, ""),
    ...through.map((place) => placeLine(place, "through ")),
  );
}

function showList() {
  const words = inputById("problem-filter").value.toLowerCase().split(/\s+/);
  const severity = selectById("problem-severity").value;
  const found = problems.filter((each) => {
    const text = [each.message, each.code, ...[each, ...each.through].map(where)]
      .join(" ")
      .toLowerCase();
    return each.severity.startsWith(severity) && words.every((word) => text.includes(word));
  });
  const more = () => ((shown += 5 * PAGE), showList());
  fill(
    byId("problem-list"),
    found.length < problems.length && hint(`${found.length} of ${problems.length} match.`),
    ...found.slice(0, shown).map(makeItem),
    found.length > shown &&
      make("button", { onclick: more }, `Show more of the other ${found.length - shown}`),
  );
}

async function fetchProblems() {
  const asking = ++askings;
  const reply = await ask("pack problems");
  if (asking !== askings) {
    return;
  }
  const {
    errors = 0,
    warnings = 0,
    diagnostics = [],
    failure = reply.error,
  } = reply.problems ?? {};
  const refusal =
    reply.refusal &&
    `The last reload was refused, so the world runs the packs as they were before: ${reply.refusal}`;
  const troubles = [refusal, failure].filter(Boolean);
  const count = errors + warnings;
  problems = diagnostics;
  Object.assign(byId("problem-count"), {
    textContent: troubles.length > 0 ? "!" : String(count),
    hidden: count + troubles.length === 0,
    className: errors + troubles.length > 0 ? "badge warning" : "badge",
  });
  fill(
    byId("problem-summary"),
    ...troubles.map((text) => make("p", { className: "trouble" }, text)),
    count > 0 && hint(`Errors: ${errors}. Warnings: ${warnings}.`),
    count + troubles.length === 0 && hint("The pack folders have none."),
    count > diagnostics.length &&
      hint(`The first ${diagnostics.length} are here; \`wildkin check\` lists all.`),
  );
  byId("problem-tools").hidden = count === 0;
  showList();
}

export function startProblems() {
  byId("problem-tools").oninput = () => ((shown = PAGE), showList());
  on(["revision"], fetchProblems);
}
