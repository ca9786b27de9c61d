/** Reading and saving documents. One request at a time, so that no reply is taken for another's. */
/** @import { Stored } from "./document.js" */
/** @import { Reply } from "../server.js" */
import { ask, quote } from "../server.js";
import { RoleDocument } from "./document.js";
import { piecesOf } from "./pieces.js";

const LONGEST_REQUEST = 65536;

/** Every file that has been opened, so that going to another loses nothing.
 * @type {Map<string, RoleDocument>} */
export const documents = new Map();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @template Result
 * @param {() => Promise<Result>} task
 */
function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => null);
  return result;
}

const isMissing = (/** @type {{error?: string}} */ { error = "" }) =>
  error.startsWith("no role file");

const read = (/** @type {string} */ id) => ask(`pack read ${quote(id)}`);

/** @param {RoleDocument} role */
async function takeInDisk(role) {
  const reply = await read(role.stored.id);
  /* Another pack's file of this id is not this file, which may be meant to override it. */
  const isAnother = reply.ok && role.stored.writable && reply.pack !== role.stored.pack;
  if (isMissing(reply) || reply.checksum === null || isAnother) {
    role.lose();
  } else if (reply.ok) {
    role.absorb(/** @type {any} */ (reply));
  }
}

/**
 * Gives whether the disk had another text. A save that was ahead in the queue is no such change.
 * @param {RoleDocument} role
 */
export const refreshDocument = (role) =>
  inTurn(async () => {
    const { text } = role.stored;
    await takeInDisk(role);
    return role.stored.text !== text;
  });

/**
 * @param {string} id
 * @returns {Promise<{role?: RoleDocument, error?: string, missing?: boolean}>}
 */
export const openDocument = (id) =>
  inTurn(async () => {
    const known = documents.get(id.toLowerCase());
    if (known) {
      await takeInDisk(known);
      return { role: known };
    }
    const reply = await read(id);
    return reply.ok
      ? { role: addDocument(/** @type {any} */ (reply)) }
      : { error: reply.error, missing: isMissing(reply) };
  });

/** @param {Stored} stored */
export function addDocument(stored) {
  const role = new RoleDocument(stored);
  documents.set(stored.id.toLowerCase(), role);
  return role;
}

/**
 * @param {RoleDocument} role
 * @param {string} text
 */
function writeRequest({ stored, source, isNew }, text) {
  const base = isNew ? source : stored;
  const change = { checksum: base?.checksum, pieces: piecesOf(base?.text ?? "", text) };
  return isNew
    ? `pack create ${JSON.stringify({ role: stored.id, pack: stored.pack, source: source?.id, ...change })}`
    : `pack write ${JSON.stringify({ role: stored.id, ...change })}`;
}

/**
 * Gives why it was not written, or null. What is typed meanwhile stays an unsaved edit.
 * @param {RoleDocument} role
 */
async function write(role) {
  await takeInDisk(role);
  if (role.conflict) {
    return "it has changed on disk.";
  }
  if (role.unfinishedAt >= 0) {
    return "a number box is empty.";
  }
  const { text } = role;
  const request = writeRequest(role, text);
  if (new Blob([request]).size > LONGEST_REQUEST) {
    return "one save can add at most 64 KB of new text. Add it in parts.";
  }
  const reply = await ask(request);
  if (!reply.ok) {
    return reply.error;
  }
  role.stored = { ...role.stored, text, checksum: reply.checksum, file: reply.file };
  role.source = null;
  role.endTyping();
  return null;
}

/**
 * The reload is part of the turn, since until then the server would call a new file missing.
 * @param {RoleDocument} role
 * @returns {Promise<{refusal: string | null, reload?: Reply}>}
 */
export const saveDocument = (role) =>
  inTurn(async () => {
    const refusal = await write(role);
    return refusal ? { refusal } : { refusal, reload: await ask("pack reload") };
  });
