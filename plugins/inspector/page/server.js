/** Commands and streams, and the notice for when the server cannot be reached. */
import { byId } from "./dom.js";

const RETRY_MILLISECONDS = 1000;
const GONE = "The server has gone away. Reconnecting…";
const NO_TOKEN = "This address lacks the server's token. Open the one that the server printed.";

/** @typedef {{ok: boolean, error: string, unreachable?: boolean} & Record<string, any>} Reply */

/** Sends "reconnected". */
export const connection = new EventTarget();
let lost = false;

const sleep = (/** @type {number} */ time) => new Promise((wake) => setTimeout(wake, time));

function headers() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
  return { Authorization: `Bearer ${encodeURIComponent(token)}` };
}

/** @param {string | null} trouble */
function announce(trouble) {
  const notice = byId("notice");
  const returned = lost && !trouble;
  lost = trouble !== null;
  notice.hidden = !lost;
  if (trouble && notice.textContent !== trouble) {
    notice.textContent = trouble;
  }
  if (returned) {
    connection.dispatchEvent(new Event("reconnected"));
  }
}

/**
 * Never throws: a command that cannot be delivered is a refusal like any other.
 * @param {string} line
 * @returns {Promise<Reply>}
 */
export async function ask(line) {
  try {
    const response = await fetch("api/command", { method: "POST", headers: headers(), body: line });
    const reply = await response.json();
    announce(response.status === 401 ? NO_TOKEN : null);
    return { ...reply, unreachable: !response.ok };
  } catch {
    announce(GONE);
    return { ok: false, error: "the server cannot be reached", unreachable: true };
  }
}

/**
 * One word of a command, whatever it holds.
 * @param {string} text
 */
export function quote(text) {
  return /^[\w.-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/**
 * Runs a task again and again, never two at once, and not while the page is out of sight.
 * @param {number} milliseconds
 * @param {() => Promise<void>} task
 */
export async function repeat(milliseconds, task) {
  for (;;) {
    if (!document.hidden) {
      await task().catch(reportError);
    }
    await sleep(lost ? RETRY_MILLISECONDS : milliseconds);
  }
}

/**
 * @param {Response} response
 * @param {(data: any) => void} hear
 */
async function readEvents(response, hear) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader?.read().catch(() => undefined);
  let pending = "";
  for (let piece = await next(); piece?.value; piece = await next()) {
    const lines = (pending + piece.value).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines.filter((each) => each.startsWith("data:"))) {
      hear(JSON.parse(line.slice("data:".length)));
    }
  }
}

/**
 * Keeps a stream of server-sent events open. EventSource cannot send a token, so this uses fetch.
 * A hidden page lets go, since a browser allows only a few connections to one server.
 * @param {() => string} address
 * @param {(data: any) => void} hear
 * @returns {() => void} Opens it afresh, for when the address has changed.
 */
export function stream(address, hear) {
  let current = new AbortController();
  async function reopen() {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    while (!signal.aborted && !document.hidden) {
      const response = await fetch(address(), { headers: headers(), signal }).catch(() => null);
      if (response?.ok) {
        await readEvents(response, hear).catch(reportError);
      }
      await sleep(RETRY_MILLISECONDS);
    }
  }
  document.addEventListener("visibilitychange", reopen);
  reopen();
  return reopen;
}
