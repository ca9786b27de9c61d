/** Setting breakpoints, and noticing when one has paused the clock. The server keeps them. */
import { byId, inputById, toast } from "../dom.js";
import { ask, quote } from "../server.js";
import { nameOf, on, select, session, tell } from "../session.js";

let announcedTick = -1;
let unanswered = 0;

/** @param {string | null} path Null for the one on a change of state. */
export const breakpointAt = (path) =>
  session.breakpoints.find((each) => each.who === session.selected && each.path === path);

/** @param {string} line */
async function update(line) {
  unanswered++;
  const reply = await ask(line).finally(() => unanswered--);
  session.breakpoints = reply.breakpoints ?? session.breakpoints;
  // An older reply must not undo a click whose own is still on its way.
  if (unanswered === 0) {
    inputById("break-on-state").checked = Boolean(breakpointAt(null));
  }
  tell("breakpoints");
  return reply;
}

/** @param {string | null} path */
export async function toggleBreakpoint(path) {
  const present = breakpointAt(path);
  const reply = await update(
    present
      ? `breakpoint clear ${present.id}`
      : `breakpoint add ${session.selected} ${path ? quote(path) : ""}`,
  );
  if (!reply.ok) {
    toast(reply.error);
  }
}

async function noticeHit() {
  if (!session.stats?.paused && !session.breakpoints.some(({ hit }) => hit)) {
    return;
  }
  const tick = session.stats?.tick ?? 0;
  await update("breakpoint list");
  const hit = session.breakpoints.find((each) => each.hit);
  if (hit && tick !== announcedTick) {
    announcedTick = tick;
    select(hit.who);
    toast(
      `Paused at a breakpoint: ${nameOf(hit.who)} ${hit.path ? `ran ${hit.path}` : "changed state"}`,
    );
  }
}

export function startBreakpoints() {
  byId("break-on-state").onchange = () => toggleBreakpoint(null);
  on(["selection"], () => update("breakpoint list"));
  on(["stats"], noticeHit);
}
