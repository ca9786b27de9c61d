/** The plugins, with their status and last error, and a way to reload each. */
import { refreshStats } from "../clock.js";
import { byId, make, refresh, span, toast } from "../dom.js";
import { isShowing } from "../frame.js";
import { ask, quote } from "../server.js";
import { on } from "../session.js";

/** Why the last reload from this page was refused, by plugin. @type {Map<string, string>} */
const refusals = new Map();

/** @param {string} name */
async function reload(name) {
  const reply = await ask(`plugin reload ${quote(name)}`);
  refusals.set(name, reply.error);
  toast(reply.ok ? `Reloaded ${name}.` : `${name} was not reloaded.`);
  await refreshStats();
}

/** @param {{name: string, version: string, status: string, path: string, reason?: string}} plugin */
function makeItem({ name, version, status, path, reason }) {
  const error = refusals.get(name) ?? reason;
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
        span("hint", ` ${version}`),
      ),
      span(status === "active" ? "badge" : "badge warning", status),
      make("button", { ariaLabel: `Reload ${name}`, onclick: () => reload(name) }, "Reload"),
    ),
    error && make("p", { className: "warning" }, error),
  );
}

export function startPlugins() {
  on(["stats", "tab"], async () => {
    const reply = isShowing("plugins") && (await ask("plugin list"));
    if (reply && reply.ok) {
      refresh(byId("plugins"), make("h2", {}, "Plugins"), ...reply.plugins.map(makeItem));
    }
  });
}
