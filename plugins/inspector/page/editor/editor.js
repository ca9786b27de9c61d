/** The Editor panel. It shows one document, and everything that it says follows from that. */
/** @import { RoleDocument } from "./document.js" */
import { refreshStats } from "../clock.js";
import { areaById, byId, fill, inputById, make, once, refresh, span } from "../dom.js";
import { showTab } from "../frame.js";
import { spawnInView } from "../play.js";
import { on } from "../session.js";
import { loadTypes, renewCatalogue, spawnable, typeNames } from "./catalogue.js";
import { below } from "./changes.js";
import { documents, openDocument, refreshDocument, saveDocument } from "./files.js";
import { roleForm } from "./form.js";
import { offerNewFile, startNewFile } from "./new_file.js";
import { lineEnding, pathTo, tryParse } from "./source.js";
import { offsetOf, retype, showPlace } from "./text_view.js";

/** @type {RoleDocument | null} */
let role = null;
/** The last thing that happened, until the next edit. @type {{text: string, trouble?: boolean} | null} */
let news = null;
let saves = 0;
let openings = 0;
/** The types that there were when the form was made. */
let formTypes = "";
let syntaxFault = "";
/** The file that was shown when a new one was asked for. */
let origin = "";

const showsText = () => inputById("as-text").checked || syntaxFault !== "";

/** @returns {{text: string, trouble?: boolean}} */
function status() {
  if (saves > 0) {
    return { text: "Saving…" };
  }
  if (news || !role) {
    return news ?? { text: "Name a role file to edit, or make a new one." };
  }
  if (syntaxFault) {
    return { text: `No form can be shown: ${syntaxFault}.`, trouble: true };
  }
  if (!role.stored.writable) {
    return {
      text: "It is not in a pack folder, so it can only be read. New… makes a copy or a variant.",
    };
  }
  return { text: role.isUnsaved ? "Not saved yet." : "" };
}

function showOpenFiles() {
  const others = [...documents.values()].filter((each) => each !== role && each.isUnsaved);
  const { pack, file } = role?.stored ?? {};
  refresh(
    byId("editor-file"),
    role && span("place", make("bdi", {}, `${pack}/${file}${role.isNew ? " (not on disk)" : ""}`)),
    ...others.map(({ stored: { id } }) =>
      make(
        "button",
        { className: "badge warning", onclick: () => openRole(id) },
        `${id} is unsaved`,
      ),
    ),
  );
}

function showState() {
  const { text, trouble } = status();
  Object.assign(byId("editor-status"), {
    textContent: text,
    className: trouble ? "warning" : "hint",
  });
  const enabled = {
    save: role?.isUnsaved,
    revert: role?.isUnsaved,
    undo: role?.canUndo,
    redo: role?.canRedo,
    "spawn-edited": role && !role.isNew && spawnable.includes(role.stored.id),
  };
  Object.entries(enabled).forEach(([id, is]) => byId(id).toggleAttribute("disabled", !is));
  byId("revert").textContent = role?.isNew ? "Discard" : "Revert";
  byId("conflict").hidden = !role?.conflict;
  byId("conflict-places").textContent = role?.conflict?.places.join("; ") ?? "";
  byId("unsaved").hidden = ![...documents.values()].some((each) => each.isUnsaved);
  showOpenFiles();
}

/**
 * @param {string} trail
 * @param {string} [direction] Of the button to go back to, after a move.
 */
function focusOn(trail, direction) {
  const row = byId("form").querySelector(`[data-trail="${CSS.escape(trail)}"]`);
  const button =
    direction && row?.querySelector(`:scope > .controls > :enabled[title$=" ${direction}"]`);
  const place = button || row?.querySelector("summary, input, select, textarea") || row;
  /** @type {HTMLElement | null} */ (place)?.focus();
}

function edited() {
  news = null;
  showState();
}

/** @param {RoleDocument} shown */
function makeForm(shown) {
  /** @type {import("./changes.js").View} */
  const view = {
    role: shown,
    typed: edited,
    open: (id) => id && openRole(id),
    reshaped(trail, direction) {
      news = null;
      show();
      focusOn(trail, direction);
    },
  };
  formTypes = typeNames();
  try {
    return roleForm(view);
  } catch (error) {
    if (!(error instanceof SyntaxError)) {
      throw error;
    }
    syntaxFault = error.message;
    return [];
  }
}

/** Makes the panel anew, and keeps its place and its focus. */
function show() {
  const { scrollTop } = byId("sheet");
  const focused = document.activeElement?.closest("#form [data-trail]")?.getAttribute("data-trail");
  syntaxFault = "";
  fill(byId("form"), ...(role && !showsText() ? makeForm(role) : []));
  const area = Object.assign(areaById("text"), { hidden: !role || !showsText() });
  if (role && !area.hidden && retype(role.text, area.value, "\n") !== role.text) {
    area.value = role.text;
  }
  area.readOnly = !role?.stored.writable;
  byId("form").toggleAttribute("disabled", !role?.stored.writable);
  byId("sheet").scrollTop = scrollTop;
  showState();
  if (focused) {
    focusOn(focused);
  }
}

/** Opens the form, or the text, at a place in the file. @param {number} offset */
function reveal(offset) {
  let value = role && !showsText() && tryParse(role.text);
  if (!value) {
    showPlace(areaById("text"), role?.text ?? "", offset);
    return;
  }
  const trails = [""];
  for (const index of pathTo(value, offset)) {
    const step = value.type === "array" ? index : value.children[index].key;
    role?.unfolded.add(trails[0]);
    trails.unshift(below(trails[0], step));
    value = value.children[index];
  }
  role?.unfolded.add(trails[0]);
  show();
  focusOn(
    trails.find((trail) => byId("form").querySelector(`[data-trail="${CSS.escape(trail)}"]`)) ?? "",
  );
  document.activeElement?.scrollIntoView({ block: "center" });
}

/** @param {RoleDocument | null} next */
function switchTo(next) {
  if (next !== role) {
    byId("sheet").scrollTop = 0;
  }
  role = next;
  news = null;
  byId("new-file").hidden = true;
  inputById("role-file").value = next?.stored.id ?? inputById("role-file").value;
  fill(byId("editor-help"));
  show();
}

/** @param {string} id */
function beginNewFile(id) {
  origin = role?.stored.id ?? origin;
  offerNewFile(id, origin, role?.stored.writable === false);
  switchTo(null);
  inputById("role-file").value = id;
  byId("new-file").hidden = false;
}

/**
 * @param {string} id
 * @param {{line: number, column: number}} [place]
 */
export async function openRole(id, place) {
  const opening = ++openings;
  showTab("editor");
  const [opened] = await Promise.all([openDocument(id), loadTypes()]);
  if (opening !== openings) {
    return;
  }
  if (opened.missing) {
    beginNewFile(id);
  } else {
    switchTo(opened.role ?? null);
  }
  news = opened.error ? { text: opened.error, trouble: true } : null;
  showState();
  if (role && place?.line) {
    reveal(offsetOf(role.text, place.line, place.column));
  }
}

/**
 * @param {RoleDocument} saved
 * @param {import("../server.js").Reply} reply Of the reload.
 */
function newsOfSave(saved, reply) {
  const outcome = reply.ok ? "Saved and reloaded." : `Saved, but not reloaded: ${reply.error}`;
  return saved.isUnsaved
    ? {
        text: "Not saved yet: what you changed during the last save came too late for it.",
        trouble: true,
      }
    : { text: outcome, trouble: !reply.ok };
}

/** Opens what the box names, and gives whether that is another file than the one shown. */
function openNamed() {
  const named = inputById("role-file");
  named.value = named.value.trim() || (role?.stored.id ?? "");
  const isAnother = named.value !== "" && named.value !== role?.stored.id;
  if (isAnother) {
    openRole(named.value);
  }
  return isAnother;
}

async function save() {
  const saved = role;
  /* Nothing is saved under a name that is not its own. */
  if (openNamed() || !saved?.isUnsaved || saves > 0) {
    return;
  }
  saves++;
  showState();
  const before = saved.text;
  const { refusal, reload } = await saveDocument(saved);
  if (saved === role && saved.text !== before) {
    show();
  }
  const outcome = reload
    ? newsOfSave(saved, reload)
    : { text: `Not saved: ${refusal}`, trouble: true };
  saves--;
  news = saved === role ? outcome : { ...outcome, text: `${saved.stored.id}: ${outcome.text}` };
  if (saved === role && refusal) {
    revealRefusal(saved, refusal);
  }
  showState();
  await refreshStats();
}

/**
 * @param {RoleDocument} refused
 * @param {string} refusal
 */
function revealRefusal({ text, unfinishedAt, stored }, refusal) {
  const [, line, column] = /^:(\d+):(\d+)/.exec(refusal.split(`${stored.id}.json`)[1] ?? "") ?? [];
  if (unfinishedAt >= 0 || line) {
    reveal(unfinishedAt >= 0 ? unfinishedAt : offsetOf(text, Number(line), Number(column)));
  }
}

/** @param {(role: RoleDocument) => void} change */
const command = (change) => () => {
  if (role) {
    change(role);
    news = null;
    show();
  }
};

const undo = command((each) => each.undo());
const redo = command((each) => each.redo());

/** @param {"mine" | "theirs"} winner */
const settle = (winner) =>
  command((each) => each.conflict && each.absorb(each.conflict.disk, winner));

const revert = command((each) => {
  if (!each.isNew) {
    each.edit(each.stored.text);
    each.absorb(each.conflict?.disk ?? each.stored);
  } else if (confirm(`Discard ${each.stored.id}, which is not on disk?`)) {
    documents.delete(each.stored.id.toLowerCase());
    inputById("role-file").value = "";
    role = null;
  }
});

async function followServer() {
  await renewCatalogue();
  const followed = role;
  if (!followed) {
    return;
  }
  await loadTypes();
  const changed = (await refreshDocument(followed)) && saves === 0;
  if (followed === role && changed) {
    news = followed.isUnsaved
      ? { text: "Not saved yet. It changed on disk, and your edits were kept." }
      : null;
  }
  /* A new form would take the caret from someone who is typing. */
  (changed || (!showsText() && typeNames() !== formTypes) ? show : showState)();
}

/** The help has a place of its own, so that no row moves when the focus does. @param {Event} event */
function explain({ target }) {
  const control = /** @type {HTMLElement} */ (target);
  const { name, help, stray } =
    /** @type {HTMLElement | null} */ (control.closest("[data-name]"))?.dataset ?? {};
  const fault = control.dataset.fault || stray;
  fill(
    byId("editor-help"),
    name && make("b", {}, name),
    " ",
    fault && span("warning", `${fault} `),
    help !== fault && help,
  );
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const inForm = !(
    /** @type {Element} */ (event.target).closest("#role-file, #new-file, .namer, #console")
  );
  const keys = inForm ? { s: save, y: redo, z: event.shiftKey ? redo : undo } : { s: save };
  const action = Object.entries(keys).find(([key]) => key === event.key.toLowerCase())?.[1];
  if (action && (event.ctrlKey || event.metaKey) && !byId("editor").hidden) {
    event.preventDefault();
    action();
  }
}

export function startEditor() {
  byId("role-file").onchange = () => void openNamed();
  byId("new").onclick = async () => {
    await loadTypes();
    beginNewFile("");
    byId("new-name").focus();
  };
  startNewFile((outcome) => {
    if (typeof outcome === "string") {
      news = { text: outcome, trouble: true };
      showState();
    } else {
      switchTo(outcome);
    }
  });
  const clicks = {
    save,
    undo,
    redo,
    revert,
    "spawn-edited": once(() => role && spawnInView(role.stored.id)),
    "keep-mine": settle("mine"),
    "take-theirs": settle("theirs"),
  };
  Object.entries(clicks).forEach(([id, onclick]) => (byId(id).onclick = onclick));
  byId("as-text").onchange = show;
  byId("text").oninput = () => {
    role?.edit(retype(role.text, areaById("text").value, lineEnding(role.text)), "text");
    inputById("as-text").checked = true;
    syntaxFault = "";
    edited();
  };
  byId("sheet").addEventListener("focusout", () => role?.endTyping());
  ["focusin", "input", "click"].forEach((type) => byId("form").addEventListener(type, explain));
  addEventListener("keydown", onShortcut);
  addEventListener("beforeunload", (event) => byId("unsaved").hidden || event.preventDefault());
  on(["revision"], followServer);
  showState();
}
