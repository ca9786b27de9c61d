/** Notes what is done from this page, and writes it out as a file for `wildkin test`. The file
 * begins with those who were in view at the first deed. */
/** @import { Body } from "./types.js" */
import { byId, make, rounded, suggest } from "./dom.js";
import { ask, connection, quote } from "./server.js";
import { on, session } from "./session.js";

const LARGEST_CAST = 100;
const ENTITY_PLACEHOLDERS = /^\[?(WHO|OTHER|PLAYER)\]?$/;
/** These act on the server, or are implied by the ticks between the others. */
const LEFT_OUT = /^(step|stop|save|load|pack|plugin|config)\b/;

/** @type {{name: string, usage: string, read_only: boolean}[]} */
let commands = [];

/** `names` gives, for the id of each who is in the file, its name there. */
const blank = () => ({
  /** @type {string[]} */ lines: [],
  /** @type {Map<string, string>} */ names: new Map(),
  /** @type {number | null} */ tick: null,
});
let script = blank();

/** @param {Body} body */
function cast({ id, role, label, x, y, z, yaw, flock }) {
  const name = label ?? `npc${id}`;
  const place = `${x} ${y} ${z}`;
  const facing = `yaw ${rounded((yaw * 180) / Math.PI)}`;
  const mate = [...script.names].find(
    ([other]) => flock && session.bodies.get(other)?.flock === flock,
  );
  script.names.set(id, name);
  script.lines.push(
    role
      ? `spawn ${quote(role)} ${place} as ${quote(name)} ${facing}`
      : `player ${quote(name)} ${place} ${facing}`,
  );
  if (mate) {
    script.lines.push(`join ${quote(name)} ${quote(mate[1])} force`);
  }
}

/** @param {string} id */
function nameInScript(id) {
  const body = session.bodies.get(id);
  if (body && !script.names.has(id)) {
    cast(body);
  }
  return script.names.get(id) ?? id;
}

function catchUp() {
  if (script.tick === null) {
    [...session.bodies.values()].slice(0, LARGEST_CAST).forEach(cast);
  } else if (session.tick > script.tick) {
    script.lines.push(`step ${session.tick - script.tick}`);
  }
  script.tick = session.tick;
}

/**
 * Ids differ in another world, so those in a command give way to names.
 * @param {string[]} words
 * @param {string} usage
 */
function withNames(words, usage) {
  const placeholders = usage.split(" ");
  return words.map((word, index) => {
    const isEntity =
      ENTITY_PLACEHOLDERS.test(placeholders[index] ?? "") ||
      usage.includes(`[${words[index - 1]} WHO]`);
    return isEntity && /^\d+$/.test(word) ? quote(nameInScript(word)) : word;
  });
}

/**
 * Runs a command, and notes it if it changed the world.
 * @param {string} line
 */
export async function perform(line) {
  const words = line.match(/(?:"(?:\\.|[^"])*"|\S)+/g) ?? [];
  const named = (/** @type {number} */ count) =>
    commands.find(({ name }) => name === words.slice(0, count).join(" ").toLowerCase());
  const command = named(2) ?? named(1);
  if (!command || command.read_only || LEFT_OUT.test(command.name)) {
    return ask(line);
  }
  catchUp();
  const noted = withNames(words, command.usage);
  const reply = await ask(line);
  const made = reply.ids?.[0] ?? reply.id;
  if (reply.ok && command.name === "spawn") {
    const labelAt = noted.indexOf("as") + 1 || noted.push("as", `npc${made}`) - 1;
    script.names.set(made, noted[labelAt]);
  } else if (reply.ok && command.name === "player") {
    script.names.set(made, noted[1]);
  }
  if (reply.ok) {
    script.lines.push(noted.join(" "));
  }
  return reply;
}

function expectation() {
  const body = session.bodies.get(session.selected ?? "");
  if (!body?.state) {
    return ["# Add what should hold, such as: expect within 2s alive(NAME)"];
  }
  const name = quote(nameInScript(body.id));
  return [`expect within 2s state(${name}) == ${JSON.stringify(body.state.split(".")[0])}`];
}

async function download() {
  const { packs = [] } = await ask("pack ids");
  catchUp();
  const ending = expectation();
  const text = [
    "# Saved from the inspector.",
    ...packs.map((/** @type {string} */ path) => `pack ${quote(path)}`),
    ...script.lines,
    ...ending,
  ].join("\n");
  const href = URL.createObjectURL(new Blob([`${text}\n`], { type: "text/plain" }));
  make("a", { href, download: "inspector.scenario" }).click();
  URL.revokeObjectURL(href);
}

export function startScenario() {
  byId("scenario").onclick = download;
  connection.addEventListener("reconnected", () => (script = blank()));
  on(["revision"], async () => {
    commands = (await ask("help")).commands ?? commands;
    suggest(
      "commands",
      commands.map(({ name }) => name),
    );
  });
}
