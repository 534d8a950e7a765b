// The parts of the page that need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { LARGEST_RECORD, pack, unpack } from "../crates/gunbai-server/page/js/study/packing.js";

const file = (path) => new URL(`../crates/${path}`, import.meta.url);
const tablesOf = (name) => import(file(`gunbai-server/page/js/texts/${name}.js`));

test("every text has the same blanks in all three languages, and no key is used twice", async () => {
  const own = (
    await Promise.all(["coach", "common", "learn", "openings", "play", "problems", "puzzles", "study"].map(tablesOf))
  )
    .flatMap(Object.values)
    .flatMap(Object.entries);
  assert.equal(new Map(own).size, own.length);
  for (const [key, texts] of own) {
    const [english, ...others] = texts.map((text) => new Set(text.match(/\{\w+/g)));
    for (const blanks of others) assert.deepEqual(blanks, english, key);
  }
});

test("every rule and every reason of the Rust code has its words", async () => {
  const { RULES, REASONS } = await tablesOf("rules");
  for (const [table, source] of [
    [RULES, "refusal"],
    [REASONS, "outcome"],
  ]) {
    const codes = readFileSync(file(`gunbai-core/src/${source}.rs`), "utf8").matchAll(/^ +\w+ = "([a-z-]+)",$/gm);
    assert.deepEqual(Object.keys(table).sort(), [...codes].map(([, code]) => code).sort());
  }
});

test("a link of version 1 opens for good, and any text survives packing", async () => {
  assert.equal(
    await (await unpack("1.eJyLDkssykzMK1FQKs7IT89UiuXiMtRTME83T1PQ4gIAjUQILg")).text(),
    '[Variant "shogi"]\n\n1. 7g7f *\n',
  );
  const record = "角道 <b>&amp; ход\n".repeat(1000);
  assert.match(await pack(record), /^1\.[\w-]+$/);
  assert.equal(await (await unpack(await pack(record))).text(), record);
});

test("a link that is cut, changed, newer or too large is told apart", async () => {
  const packed = await pack("1. 7g7f 3c3d 2. 2g2f *");
  for (let length = 0; length < packed.length; length++) assert.equal(await unpack(packed.slice(0, length)), "damaged");
  assert.equal(await unpack(packed.slice(0, 12) + (packed[12] === "A" ? "B" : "A") + packed.slice(13)), "damaged");
  assert.equal(await unpack(packed.replace("1.", "2.")), "newer");
  const over = " ".repeat(LARGEST_RECORD + 1);
  assert.equal(await pack(over), null);
  assert.equal(await unpack(`1.${deflateSync(over).toString("base64url")}`), "too-large");
  assert.equal((await unpack(await pack(over.slice(1)))).size, LARGEST_RECORD);
});
