/** The editor's changes to a file's text touch nothing else in it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { moveDown } from "../../../plugins/inspector/page/editor/entries.js";
import { merge } from "../../../plugins/inspector/page/editor/merge.js";
import { piecesOf } from "../../../plugins/inspector/page/editor/pieces.js";
import {
  append,
  parse,
  plain,
  remove,
  replace,
} from "../../../plugins/inspector/page/editor/source.js";

const lines = (...all) => all.join("\r\n");
const FILE = lines(
  "\uFEFF{",
  '  "a": 1, // one',
  "  // the list",
  '  "b": [2, /* } */ 3,],',
  '  "c": "//" // last',
  "}",
);

test("a file as people save it is read", () => {
  assert.deepEqual(plain(parse(FILE)), { a: 1, b: [2, 3], c: "//" });
  assert.throws(() => parse('{\n"a": 1\n"b": 2}'), /line 2/);
  assert.throws(() => parse('{"a": [1,'), SyntaxError);
});

test("a value is replaced in place", () => {
  assert.equal(
    replace(FILE, [1, 1], { Type: "A\nB", At: [1, 2] }),
    FILE.replace("3", '{ "Type": "A\\nB", "At": [1, 2] }'),
  );
});

test("what is added follows the layout around it", () => {
  assert.equal(
    append(FILE, [], 4, "d"),
    FILE.replace('"//" // last', lines('"//", // last', '  "d": 4')),
  );
  assert.equal(append(FILE, [1], 4), FILE.replace("3,]", "3, 4]"));
  assert.equal(append("[]", [], {}), "[{}]");
});

test("removing takes one comma, and leaves comments", () => {
  assert.equal(remove(FILE, [0]), FILE.replace('"a": 1,', ""));
  assert.equal(remove(FILE, [1]), FILE.replace('\r\n  "b": [2, /* } */ 3,],', ""));
  assert.equal(remove("[1, 2]", [1]), "[1]");
  assert.equal(remove("[1]", [0]), "[]");
});

test("an item moves with the comments above it", () => {
  assert.equal(moveDown("[\n  // first\n  1,\n  2\n]", [0]), "[\n  2,\n  // first\n  1\n]");
});

test("an item takes the comment that ends its line along", () => {
  assert.equal(moveDown("[\n  1, // one\n  2 // two\n]", [0]), "[\n  2, // two\n  1 // one\n]");
  assert.deepEqual(plain(parse(moveDown("[1, // one\n 2]", [0]))), [2, 1]);
});

function assemble(before, pieces) {
  const bytes = Buffer.from(before);
  return pieces.map((each) => (Array.isArray(each) ? bytes.subarray(...each) : each)).join("");
}

test("pieces are counted in bytes, and carry only what is new", () => {
  const rows = Array.from({ length: 5000 }, (_, at) => `  { "Name": "é🐺${at}", "Range": 1 },\n`);
  const before = `\uFEFF[\n${rows.join("")}]`;
  const moved = [...rows.slice(2500), ...rows.slice(0, 2500)].join("").replace("🐺7", "🐑7");
  for (const after of [`\uFEFF[\n${moved}]`, before, "", "[]"]) {
    const pieces = piecesOf(before, after);
    assert.equal(assemble(before, pieces), after);
    assert.ok(JSON.stringify(pieces).length < 300);
  }
});

const list = (...items) => `{ "a": 1, "L": [\n  ${items.join(",\n  ")}\n] }`;
const [FLEE, SEEK] = ["Flee", "Seek"].map((type) => `{ "Type": "${type}", "On": true, "R": 1 }`);

test("a merge keeps both sides, on one line and across a move", () => {
  const base = list(FLEE, SEEK);
  const wider = (text) => text.replace('"R": 1', '"R": 2');
  assert.deepEqual(merge([base, list(SEEK, FLEE), list(wider(FLEE), SEEK)], "mine"), {
    text: list(SEEK, wider(FLEE)),
    conflicts: [],
  });
  const off = (text) => text.replace("true", "false");
  assert.equal(merge([base, wider(base), off(base)], "mine").text, off(wider(base)));
  assert.equal(merge([base, list(FLEE), list(FLEE, SEEK, "3")], "mine").text, list(FLEE, "3"));
});

test("a merge names what both have changed, and loses nothing else", () => {
  const base = list(FLEE, SEEK);
  const mine = base.replace('"R": 1', '"R": 2').replace('"a": 1', '"a": 5');
  const theirs = base.replace('"R": 1', '"R": 3');
  assert.deepEqual(merge([base, mine, theirs], "theirs"), {
    text: theirs.replace('"a": 1', '"a": 5'),
    conflicts: ["L › 1 › R"],
  });
  assert.equal(merge([base, list(SEEK), theirs], "mine").conflicts.length, 1);
  assert.equal(merge([base, mine, "{ broken"], "mine").conflicts.length, 1);
});
