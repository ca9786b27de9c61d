/** The command line under the map. */
import { refreshStats } from "./clock.js";
import { byId, inputById, make, suggest } from "./dom.js";
import { ask } from "./server.js";
import { on } from "./session.js";

const MOST_REPLIES = 50;
const LONGEST_REPLY = 20000;
const LONGEST_ONE_LINER = 200;

/** @type {string[]} */
const history = [];
let recalled = 0;

/** @param {import("./server.js").Reply} reply */
function inWords(reply) {
  if (!reply.ok) {
    return reply.error;
  }
  if (Array.isArray(reply.commands)) {
    return reply.commands.map(({ usage, help }) => `${usage}\n    ${help}`).join("\n");
  }
  const rest = { ...reply, ok: undefined, unreachable: undefined };
  const brief = JSON.stringify(rest);
  const text = brief.length > LONGEST_ONE_LINER ? JSON.stringify(rest, null, 2) : brief;
  return text.length > LONGEST_REPLY
    ? `${text.slice(0, LONGEST_REPLY)}…`
    : text.replace(/^{}$/, "ok");
}

/** @param {boolean} shown */
function showOutput(shown) {
  byId("output").hidden = !shown;
  byId("hide-output").hidden = !shown;
}

/** @param {string} line */
async function run(line) {
  recalled = history.push(line);
  const reply = await ask(line);
  const output = byId("output");
  const answer = make("div", { className: reply.ok ? "hint" : "warning" }, inWords(reply));
  const entry = output.appendChild(make("li", {}, `› ${line}`, answer));
  if (output.childElementCount > MOST_REPLIES) {
    output.firstElementChild?.remove();
  }
  showOutput(true);
  output.scrollTop = entry.offsetTop - output.offsetTop;
  await refreshStats();
}

export function startConsole() {
  const input = inputById("line");
  byId("prompt").onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) {
      run(input.value.trim());
    }
    input.value = "";
  };
  on(["revision"], async () => {
    /** @type {{name: string}[]} */
    const commands = (await ask("help")).commands ?? [];
    suggest(
      "commands",
      commands.map(({ name }) => name),
    );
  });
  byId("hide-output").onclick = () => showOutput(false);
  input.onkeydown = (event) => {
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (step && input.value === (history[recalled] ?? "")) {
      event.preventDefault();
      recalled = Math.max(0, Math.min(history.length, recalled + step));
      input.value = history[recalled] ?? "";
    } else if (event.key === "Escape") {
      showOutput(false);
    }
  };
}
