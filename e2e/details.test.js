// The app's English details find their translations by their wording, so the two must not drift apart.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DETAILS } from "../crates/gunbai-server/page/js/texts/details.js";
import { ROOT } from "./support/server.js";

const BLANK = /\{\w+\}/g;

test("every translated detail is still worded so in the Rust code, and its translations have its blanks", () => {
  const crates = join(ROOT, "crates");
  const sources = readdirSync(crates, { recursive: true }).filter((path) => /src.*\.rs$/.test(path));
  const code = sources.map((path) => readFileSync(join(crates, path), "utf8")).join("\n");
  const blanks = (text) => new Set(text.match(BLANK)?.filter((blank) => blank !== "{why}"));
  for (const [english, ...others] of DETAILS) {
    const words = english.replace(" cannot hold ", "{}").split(/\{\w*\}/);
    for (const part of words) assert.ok(code.includes(part), `"${part}" of "${english}"`);
    for (const other of others) assert.deepEqual(blanks(other), blanks(english), english);
  }
});
