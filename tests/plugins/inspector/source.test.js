/** The editor's changes to a file's text touch nothing else in it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  append,
  difference,
  moveDown,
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

test("a difference is counted in bytes, and splits no character", () => {
  assert.deepEqual(difference("\uFEFFé🐺x", "\uFEFFé🐑x"), { from: 5, to: 9, text: "🐑" });
  assert.deepEqual(difference("aa", "aaa"), { from: 2, to: 2, text: "a" });
});
