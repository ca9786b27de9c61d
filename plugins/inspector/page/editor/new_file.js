/** The small form that begins a new role, variant, component or copy. */
/** @import { RoleDocument } from "./document.js" */
import { byId, fill, inputById, make, selectById } from "../dom.js";
import { ask, quote } from "../server.js";
import { COMPONENT_CLASSES, contentOf, packFolders, startingValue } from "./catalogue.js";
import { addDocument, documents, openDocument } from "./files.js";
import { write } from "./source.js";

/** @param {Record<string, unknown>} members */
const fileOf = (members) =>
  `{\n${Object.entries(members)
    .map(([key, value]) => `  "${key}": ${write(value)}`)
    .join(",\n")}\n}\n`;

/**
 * @param {string} kind
 * @param {string} id
 * @param {string} origin
 */
function skeleton(kind, id, origin) {
  if (kind === "variant") {
    return fileOf({ Type: "Variant", Reference: origin, Modify: {} });
  }
  if (kind === "component") {
    const Class = selectById("new-class").value;
    return fileOf({
      Type: "Component",
      Class,
      Content: startingValue("Content", contentOf(Class)),
    });
  }
  return fileOf({
    Type: kind === "template" ? "Abstract" : "Generic",
    Appearance: document.querySelector("#ids-Model option")?.getAttribute("value") ?? id,
    NameTranslationKey: id,
    MaxHealth: 20,
    MotionControllerList: [{ Type: "Walk" }],
    Instructions: [],
  });
}

/** @returns {Promise<RoleDocument | string>} Or what is wrong. */
async function begin() {
  const [id, origin] = ["new-name", "new-origin"].map((name) => inputById(name).value.trim());
  const [kind, pack] = ["new-kind", "new-pack"].map((name) => selectById(name).value);
  if (!pack) {
    return "No pack is a folder, so there is nowhere to write. Start the server with --pack FOLDER.";
  }
  if (!/^[\p{L}\p{N}_-]+$/u.test(id)) {
    return "A name has letters, digits, _ and -.";
  }
  const open = documents.get(id.toLowerCase());
  if (open?.isUnsaved) {
    return `${id} is open and unsaved. Save or revert it first.`;
  }
  if ((await ask(`pack read ${quote(id)}`)).pack === pack) {
    return `There is already a ${id} in ${pack}.`;
  }
  const from = kind === "variant" || kind === "copy" ? await openDocument(origin) : {};
  if (from.error) {
    return origin ? from.error : "Name the file that it comes from.";
  }
  const copied = kind === "copy" ? from.role : undefined;
  const text = copied?.text ?? skeleton(kind, id, from.role?.stored.id ?? "");
  const role = addDocument({ id, pack, file: `${id}.json`, writable: true, text, checksum: null });
  role.source = copied && !copied.isNew ? copied.stored : null;
  return role;
}

function showFields() {
  const kind = selectById("new-kind").value;
  byId("new-origin-row").hidden = kind !== "variant" && kind !== "copy";
  byId("new-class-row").hidden = kind !== "component";
}

/**
 * @param {string} id
 * @param {string} origin The file that was open.
 * @param {boolean} isReadOnly
 */
export function offerNewFile(id, origin, isReadOnly) {
  const chosen = selectById("new-pack").value;
  fill(byId("new-pack"), ...packFolders.map((value) => make("option", { value }, value)));
  selectById("new-pack").value = packFolders.includes(chosen) ? chosen : (packFolders.at(-1) ?? "");
  inputById("new-name").value = id;
  inputById("new-origin").value = origin;
  selectById("new-kind").value = origin && (id || isReadOnly) ? "copy" : "role";
  showFields();
}

/** @param {(outcome: RoleDocument | string) => void} hear */
export function startNewFile(hear) {
  fill(byId("new-class"), ...COMPONENT_CLASSES.map((value) => make("option", { value }, value)));
  byId("new-kind").onchange = showFields;
  byId("new-file").onsubmit = async (event) => {
    event.preventDefault();
    hear(await begin());
  };
}
