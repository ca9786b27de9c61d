/** What `check` finds in the pack folders, renewed whenever they are reloaded. */
import { byId, fill, hint, make, span } from "../dom.js";
import { ask } from "../server.js";
import { on } from "../session.js";

/** @typedef {{file: string, line: number, column: number, pack: string | null}} Place */

const where = (/** @type {Place} */ { pack, file, line, column }) =>
  [pack, file].filter(Boolean).join("/") + (line ? `:${line}:${column}` : "");

/** @param {Place & {severity: string, message: string, through: Place[]}} problem */
function makeItem(problem) {
  const { severity, message, through } = problem;
  const places = [where(problem), ...through.map((place) => `through ${where(place)}`)];
  return make(
    "div",
    { className: "item" },
    span(severity === "error" ? "badge warning" : "badge", severity),
    ` ${message}`,
    ...places.map((text) => make("div", { className: "place" }, text)),
  );
}

async function show() {
  const reply = await ask("pack problems");
  const {
    errors = 0,
    warnings = 0,
    diagnostics = [],
    failure = reply.error,
  } = reply.problems ?? {};
  const count = errors + warnings;
  Object.assign(byId("problem-count"), {
    textContent: failure ? "!" : String(count),
    hidden: count === 0 && !failure,
    className: errors > 0 || failure ? "badge warning" : "badge",
  });
  fill(
    byId("problems"),
    make("h2", {}, "Pack problems"),
    failure && make("p", { className: "warning" }, failure),
    !failure &&
      hint(count ? `Errors: ${errors}. Warnings: ${warnings}.` : "The pack folders have none."),
    errors > 0 && hint("A broken edit is not loaded: live creatures keep the last good version."),
    ...diagnostics.map(makeItem),
    count > diagnostics.length && hint("Run `wildkin check` for the rest."),
  );
}

export function startProblems() {
  on(["revision"], show);
}
