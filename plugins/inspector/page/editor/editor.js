/** The role editor: opening a file, keeping track of edits, and saving. */
/** @import { Sheet } from "./form.js" */
import { refreshStats } from "../clock.js";
import { byId, fill, inputById } from "../dom.js";
import { showTab } from "../frame.js";
import { ask, quote } from "../server.js";
import { on } from "../session.js";
import { loadTypes, renewCatalogue, typeNames } from "./catalogue.js";
import { roleForm } from "./form.js";
import { difference } from "./source.js";

/** The file as it was read. @type {import("../server.js").Reply | null} */
let file = null;
/** The types that there were when the form was made. */
let formTypes = "";

/** @type {Sheet} */
const sheet = {
  text: "",
  unfolded: new Set(),
  type(text) {
    sheet.text = text;
    report(isEdited() ? "Not saved yet." : whereItIs());
  },
  async reshape(text, focus) {
    sheet.type(text);
    await showForm();
    const place = byId("form").querySelector(
      `[data-path="${focus.join()}"] :is(summary, input, select)`,
    );
    /** @type {HTMLElement | null} */ (place)?.focus();
  },
};

const isEdited = () => file !== null && sheet.text !== file.text;

const whereItIs = () =>
  `${file?.pack}/${file?.file}${file?.writable ? "" : " is not in a pack folder, so it can only be read."}`;

/** @param {string} text */
function report(text, isTrouble = false) {
  Object.assign(byId("editor-status"), {
    textContent: text,
    className: isTrouble ? "warning" : "hint",
  });
  byId("save").toggleAttribute("disabled", !isEdited());
  byId("revert").toggleAttribute("disabled", !isEdited());
}

/** Open groups fill in a moment later, and the panel must not lose its place meanwhile. */
async function showForm() {
  const { scrollTop } = byId("editor");
  formTypes = typeNames();
  try {
    fill(byId("form"), ...roleForm(sheet));
  } catch (error) {
    fill(byId("form"));
    report(
      `${whereItIs()}: ${/** @type {Error} */ (error).message}. Mend it in a text editor.`,
      true,
    );
  }
  await new Promise(requestAnimationFrame);
  byId("editor").scrollTop = scrollTop;
}

/**
 * @param {string} id
 * @param {boolean} discardEdits
 */
async function load(id, discardEdits) {
  const [reply] = await Promise.all([ask(`pack read ${quote(id)}`), loadTypes()]);
  if (!reply.ok) {
    report(reply.error, true);
  } else if (discardEdits || (!isEdited() && reply.id === file?.id)) {
    const isSame = reply.id === file?.id && reply.text === sheet.text;
    if (reply.id !== file?.id) {
      sheet.unfolded.clear();
    }
    file = reply;
    inputById("role-file").value = reply.id;
    byId("form").toggleAttribute("disabled", !reply.writable);
    if (!isSame) {
      sheet.type(reply.text);
    }
    /* A new form would take the focus from someone who is about to type. */
    if (!isSame || typeNames() !== formTypes) {
      await showForm();
    }
  }
}

/** @param {string} id */
export async function openRole(id) {
  showTab("editor");
  if (isEdited() && (id === file?.id || !confirm(`Discard the changes to ${file?.id}?`))) {
    inputById("role-file").value = file?.id;
  } else {
    await load(id, true);
  }
}

async function save() {
  if (!file) {
    return;
  }
  const { id: role, checksum, text } = file;
  const saving = sheet.text;
  const written = await ask(
    `pack write ${JSON.stringify({ role, checksum, ...difference(text, saving) })}`,
  );
  if (!written.ok) {
    report(`Not saved: ${written.error}`, true);
    return;
  }
  file = { ...file, text: saving, checksum: written.checksum };
  const reloaded = await ask("pack reload");
  report(
    reloaded.ok ? "Saved and reloaded." : `Saved, but not reloaded: ${reloaded.error}`,
    !reloaded.ok,
  );
  await refreshStats();
}

export function startEditor() {
  byId("role-file").onchange = () => openRole(inputById("role-file").value.trim());
  byId("revert").onclick = () => load(file?.id, true);
  byId("save").onclick = save;
  addEventListener("beforeunload", (event) => isEdited() && event.preventDefault());
  on(["revision"], async () => {
    await renewCatalogue();
    if (file) {
      await load(file.id, false);
    }
  });
}
