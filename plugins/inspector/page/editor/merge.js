/** A three-way merge of role files. It follows their structure and not their lines, so that a
 * change to an instruction finds it after it has been moved, and two on one line do not collide. */
/** @import { Entry } from "./entries.js" */
/** @import { Value } from "./source.js" */
import { join, split } from "./entries.js";
import { isScalar, lineEnding, tryParse } from "./source.js";

/** How alike two items must be to count as one that was edited. */
const LEAST_LIKENESS = 0.5;
/** Beyond this many pairs, items are told apart only by their text and their place. */
const MOST_COMPARISONS = 10000;

/** The base, then mine, then theirs. @template Item @typedef {[Item, Item, Item]} Three */

/**
 * @typedef {object} Job
 * @property {Three<string>} texts
 * @property {"mine" | "theirs"} winner
 * @property {Set<string>} conflicts
 */

/**
 * @param {Job} job
 * @param {string[]} versions
 * @param {string | null} place Null where only layout is at stake, which is not worth a question.
 */
function pick(job, [base, mine, theirs], place) {
  if (mine === base || mine === theirs) {
    return theirs;
  }
  if (theirs === base) {
    return mine;
  }
  if (place !== null) {
    job.conflicts.add(place || "the whole file");
  }
  return job.winner === "mine" ? mine : theirs;
}

/** @param {Entry} entry */
const wordsOf = ({ body }) => new Set(body.match(/"[^"]*"\s*:\s*[^\s,{}[\]]+|[^\s,{}[\]]+/g));

/**
 * @param {Entry} a
 * @param {Entry} b
 */
function likeness(a, b) {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return (2 * shared) / (first.size + second.size || 1);
}

/**
 * Names each item of a list after the one of the base that it came from; a new one, after its text.
 * @param {Entry[]} base
 * @param {Entry[]} side
 */
function identifyItems(base, side) {
  /** @type {Map<number, number>} */
  const origins = new Map();
  const free = new Set(base.keys());
  const pair = (/** @type {number} */ at, /** @type {number} */ from) =>
    !origins.has(at) && free.delete(from) && origins.set(at, from);
  side.forEach(({ body }, at) => base[at]?.body === body && pair(at, at));
  side.forEach(({ body }, at) =>
    pair(at, [...free].find((from) => base[from].body === body) ?? -1),
  );
  const left = [...side.keys()].filter((at) => !origins.has(at));
  (left.length * free.size > MOST_COMPARISONS ? [] : left)
    .flatMap((at) => [...free].map((from) => ({ at, from, score: likeness(base[from], side[at]) })))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .forEach(({ at, from }) => pair(at, from));
  if (side.length === base.length) {
    left.forEach((at) => pair(at, at));
  }
  return side.map(({ body }, at) => String(origins.get(at) ?? `+${body}`));
}

/**
 * @param {Entry[]} base
 * @param {Entry[]} side
 * @param {boolean} keyed
 */
function byIdentity(base, side, keyed) {
  const names = keyed
    ? side.map(({ value }) => value.key.toLowerCase())
    : identifyItems(base, side);
  /** @type {Map<string, Entry>} */
  const found = new Map();
  names.forEach((name, at) => {
    let unique = name;
    while (found.has(unique)) {
      unique += "\n";
    }
    found.set(unique, side[at]);
  });
  return found;
}

/**
 * The order of whoever has changed it, with the other's additions where they put them.
 * @param {Job} job
 * @param {Map<string, Entry>[]} sides
 * @param {string | null} place
 */
function mergeOrder(job, sides, place) {
  const lists = sides.map((side) => [...side.keys()]);
  const orders = lists.map((ids) => ids.filter((id) => sides.every((side) => side.has(id))).join());
  const [lead, other] = pick(job, orders, place) === orders[2] ? [2, 1] : [1, 2];
  const order = lists[lead];
  lists[other].forEach((id, at) => {
    if (!order.includes(id)) {
      order.splice(order.indexOf(lists[other][at - 1]) + 1, 0, id);
    }
  });
  return order;
}

/**
 * @param {Job} job
 * @param {(Entry | undefined)[]} versions
 * @param {string} place
 * @returns {Entry[]} None, if it was removed.
 */
function mergeEntry(job, versions, place) {
  const [base, mine, theirs] = versions;
  if (!base || !mine || !theirs) {
    const bodies = versions.map((entry) => entry?.body ?? "");
    const kept = pick(job, bodies, place);
    return [theirs, mine].flatMap((entry) => (entry?.body === kept ? [entry] : [])).slice(0, 1);
  }
  const part = (/** @type {"space" | "head" | "pause" | "remark"} */ name) =>
    pick(job, [base[name], mine[name], theirs[name]], name === "space" ? null : place);
  const body = mergeValue(job, [base.value, mine.value, theirs.value], place);
  const [space, head, pause, remark] = [part("space"), part("head"), part("pause"), part("remark")];
  return [{ value: mine.value, space, head, body, pause, remark }];
}

/**
 * @param {Job} job
 * @param {Value[]} values
 * @param {string} place
 * @returns {string}
 */
function mergeValue(job, values, place) {
  const bodies = values.map(({ start, end }, side) => job.texts[side].slice(start, end));
  if (
    new Set(bodies).size < 3 ||
    values.some((each) => isScalar(each) || each.type !== values[0].type)
  ) {
    return pick(job, bodies, place);
  }
  const keyed = values[0].type === "object";
  const containers = values.map((value, side) => split(job.texts[side], value));
  const sides = containers.map(({ entries }) => byIdentity(containers[0].entries, entries, keyed));
  const entries = mergeOrder(job, sides, keyed ? null : `the order of ${place}`).flatMap(
    (id, at) => {
      const versions = sides.map((side) => side.get(id));
      const name = keyed ? versions.find(Boolean)?.value.key : String(at + 1);
      return mergeEntry(job, versions, place ? `${place} › ${name}` : String(name));
    },
  );
  const part = (/** @type {"opener" | "lastComma" | "closer"} */ name) => {
    const versions = containers.map((container) => container[name]);
    return pick(job, versions, versions.join().includes("/") ? place : null);
  };
  return join(
    { opener: part("opener"), entries, lastComma: part("lastComma"), closer: part("closer") },
    lineEnding(job.texts[2]),
  );
}

/**
 * `conflicts` names the places that both have changed. The winner's version stands there.
 * @param {Three<string>} texts
 * @param {"mine" | "theirs"} winner
 */
export function merge(texts, winner) {
  /** @type {Job} */
  const job = { texts, winner, conflicts: new Set() };
  const roots = texts.flatMap((text) => tryParse(text) ?? []);
  if (roots.length < 3) {
    return { text: pick(job, texts, ""), conflicts: [...job.conflicts] };
  }
  const before = roots.map(({ start }, side) => texts[side].slice(0, start));
  const after = roots.map(({ end }, side) => texts[side].slice(end));
  const text =
    pick(job, before, "the comment at the top") +
    mergeValue(job, roots, "") +
    pick(job, after, "the end of the file");
  return { text, conflicts: [...job.conflicts] };
}
