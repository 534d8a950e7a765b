// The manual's links and examples.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { program } from "./support/server.js";

const root = new URL("../", import.meta.url);
const prose = (page) => readFileSync(page, "utf8").replace(/```.*?```/gs, "");
const anchor = (heading) =>
  `#${heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-")}`;
const anchors = (page) => [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => anchor(heading));
const links = (page) => [...prose(page).matchAll(/\]\(([^):]+)\)/g)].map(([, link]) => new URL(link, page));

const readme = new URL("README.md", root);
const pages = readdirSync(new URL("docs", root), { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => new URL(`docs/${name}`, root));

test("every link of the manual leads to a file, and to a heading that it has", () => {
  const all = [readme, new URL("CHANGELOG.md", root), ...pages].flatMap(links);
  const broken = all.filter((link) => !existsSync(link) || (link.hash && !anchors(link).includes(link.hash)));
  assert.deepEqual(broken.map(String), []);
});

test("the README lists every page", () => {
  const listed = links(readme).map(String);
  assert.deepEqual(
    pages.map(String).filter((page) => !listed.includes(page)),
    [],
  );
});

test("every example at the console prints what it shows", () => {
  const examples = pages
    .flatMap((page) => [...readFileSync(page, "utf8").matchAll(/```console\n(.*?)```/gs)])
    .flatMap(([, block]) => [...block.matchAll(/^\$ gunbai (.*)\n((?:[^$].*\n)+)/gm)]);
  assert.ok(examples.length > 5);
  for (const [, words, shown] of examples) {
    const { stdout, stderr } = spawnSync("sh", ["-c", `"$0" ${words}`, program("gunbai")], { encoding: "utf8" });
    assert.equal(stdout || stderr, shown, words);
  }
});
