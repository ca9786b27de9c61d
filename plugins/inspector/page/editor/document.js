/** One role file being edited: its text, its history, and the version on disk that it came from. */
import { merge } from "./merge.js";

/** An empty number box is in the text as an object with this key. So it moves, undoes and merges
 * like any value, and cannot be mistaken for one. */
export const UNFINISHED = "$Unfinished";

/**
 * @typedef {object} Stored A file as the server read it.
 * @property {string} id
 * @property {string} pack
 * @property {string} file
 * @property {boolean} writable
 * @property {string} text
 * @property {string | null} checksum Null while there is no such file.
 */

/** `merges` counts the changes on disk that the text has taken in.
 * @typedef {{text: string, unfolded: Set<string>, merges: number}} Version */

export class RoleDocument {
  /** @type {Version[]} */ #past = [];
  /** @type {Version[]} */ #future = [];
  /** Each change on disk, as the text before and after. @type {string[][]} */ #merges = [];
  /** The box whose typing is still one step to undo. @type {string | null} */ #typingIn = null;

  /** The groups of the form that are open. @type {Set<string>} */
  unfolded = new Set();
  /** A change on disk that collides with the edits. @type {{disk: Stored, places: string[]} | null} */
  conflict = null;
  /** The file that a new one is a copy of. @type {Stored | null} */
  source = null;

  /** @param {Stored} stored */
  constructor(stored) {
    this.stored = stored;
    this.text = stored.text;
  }

  get isNew() {
    return this.stored.checksum === null;
  }

  get isUnsaved() {
    return this.isNew || this.text !== this.stored.text;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Where in the text the first unfinished box is, or -1. */
  get unfinishedAt() {
    return this.text.indexOf(`"${UNFINISHED}"`);
  }

  #version() {
    return { text: this.text, unfolded: new Set(this.unfolded), merges: this.#merges.length };
  }

  /**
   * @param {string} text
   * @param {string | null} box Typing that goes on in one box is one step.
   */
  edit(text, box = null) {
    if (text === this.text) {
      return;
    }
    if (box === null || box !== this.#typingIn) {
      this.#past.push(this.#version());
    }
    this.#future = [];
    this.#typingIn = box;
    this.text = text;
  }

  endTyping() {
    this.#typingIn = null;
  }

  /**
   * Only one's own edits are undone: what has come from the disk since stays.
   * @param {Version[]} from
   * @param {Version[]} to
   */
  #travel(from, to) {
    const version = from.pop();
    if (version) {
      to.push(this.#version());
      this.text = this.#merges
        .slice(version.merges)
        .reduce((text, [old, fresh]) => merge([old, text, fresh], "mine").text, version.text);
      this.unfolded = version.unfolded;
      this.endTyping();
    }
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * Takes in what the disk now has. Without a winner, a collision changes nothing but `conflict`.
   * @param {Stored} disk
   * @param {"mine" | "theirs"} [winner]
   */
  absorb(disk, winner) {
    const base = this.isNew && !this.#merges.length ? "" : this.stored.text;
    const { text, conflicts } = merge([base, this.text, disk.text], winner ?? "mine");
    this.conflict = conflicts.length > 0 && !winner ? { disk, places: conflicts } : null;
    if (this.conflict) {
      return;
    }
    if (winner === "theirs") {
      this.#past.push(this.#version());
    }
    if (disk.text !== base) {
      this.#merges.push([base, disk.text]);
      this.endTyping();
    }
    this.stored = disk;
    this.text = text;
  }

  /** The file has gone from the disk, and saving will make it anew. */
  lose() {
    if (this.isNew) {
      return;
    }
    this.#merges.push([this.stored.text, this.stored.text]);
    this.stored = { ...this.stored, checksum: null };
    this.conflict = null;
  }
}
