/** Save as scenario. The server writes it, since only the server knows all that has happened. */
import { byId, make, once, toast } from "./dom.js";
import { ask } from "./server.js";
import { session } from "./session.js";

async function download() {
  const { selected, rewound, gone } = session;
  const moment = rewound ? `${selected} at ${rewound.tick}` : gone ? "" : (selected ?? "");
  const reply = await ask(`scenario ${moment}`);
  if (!reply.ok) {
    toast(`No scenario: ${reply.error}`);
    return;
  }
  const href = URL.createObjectURL(new Blob([reply.text], { type: "text/plain" }));
  make("a", { href, download: "inspector.scenario" }).click();
  URL.revokeObjectURL(href);
  toast(`Saved tick ${reply.tick.toLocaleString()} as inspector.scenario.`);
}

export function startScenario() {
  byId("scenario").onclick = once(download);
}
