/** The plugins, as the server lists them, and a way to reload those that can be. */
import { refreshStats } from "../clock.js";
import { byId, make, once, refresh, span, toast } from "../dom.js";
import { isShowing } from "../frame.js";
import { ask, quote } from "../server.js";
import { on } from "../session.js";

/**
 * @typedef {object} Plugin
 * @property {string} name
 * @property {string | null} version
 * @property {string} status
 * @property {string} path
 * @property {boolean} [reloadable]
 * @property {boolean} [shipped]
 * @property {string} [reason] Why it is not running.
 * @property {string} [refusal] Why a newer build of it is not.
 */

const MAY_RETURN = ["failed", "faulted", "unloaded"];

/** @param {string} name */
async function reload(name) {
  const reply = await ask(`plugin reload ${quote(name)}`);
  toast(reply.ok ? `Reloaded ${name}.` : `${name} was not reloaded: ${reply.error}`);
  await refreshStats();
}

/** @param {Plugin} plugin */
function makeItem({ name, version, status, path, reloadable, reason, refusal }) {
  const onclick = once(() => reload(name));
  return make(
    "div",
    { className: "item" },
    make(
      "div",
      { className: "row" },
      make(
        "span",
        { className: "grow", title: path },
        make("b", {}, name),
        span("hint", ` ${version ?? ""}`),
      ),
      span(status === "active" ? "badge" : "badge warning", status),
      (status === "active" ? reloadable : MAY_RETURN.includes(status))
        ? make("button", { ariaLabel: `Reload ${name}`, onclick }, "Reload")
        : status === "active" && span("hint", "changes at a restart"),
    ),
    reason && make("p", { className: "warning" }, reason),
    refusal && make("p", { className: "warning" }, `The earlier build still runs: ${refusal}`),
  );
}

/** What is in trouble comes first, and then the mods. @param {Plugin} plugin */
const rank = ({ status, refusal, shipped = true }) =>
  refusal || MAY_RETURN.includes(status) ? 0 : shipped ? 2 : 1;

export function startPlugins() {
  on(["stats", "tab"], async () => {
    const reply = isShowing("plugins") && (await ask("plugin list"));
    if (reply && reply.ok) {
      /** @type {Plugin[]} */
      const plugins = reply.plugins;
      refresh(
        byId("plugins"),
        make("h2", {}, "Plugins"),
        ...plugins.toSorted((a, b) => rank(a) - rank(b)).map(makeItem),
      );
    }
  });
}
