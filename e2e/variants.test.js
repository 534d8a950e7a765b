import assert from "node:assert/strict";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import {
  ROOT,
  at,
  browserTest,
  checkAccessibility,
  follow,
  listed,
  place,
  play,
  press,
  ready,
  sees,
  stands,
  startGame,
} from "./support/index.js";

const highlighted = (page, name) =>
  page.locator(`.place.${name}`).evaluateAll((all) => all.map(({ dataset }) => dataset.place).sort());

browserTest("a lion takes two pieces in one move, takes in place, and passes", async ({ visit }) => {
  const page = await visit(at("", "chushogi", "5k5g/12/12/12/12/5ps5/5p6/5N6/12/12/12/G5K5 b - 1"));
  await startGame(page, "Friend here");
  await play(page, "7h7g");
  await sees(page, "Choose the second step", ".note");
  assert.deepEqual(await highlighted(page, "capture"), ["6f", "7f"]);
  await checkAccessibility(page);
  await place(page, "6f").click();
  await listed(page, 1);
  await Promise.all([stands(page, "6f", "N"), stands(page, "7g", null), stands(page, "7h", null)]);
  await sees(page, "takes the pawn on 7g, takes the silver on 6f", "#announcer");

  await play(page, "1a1b", "6f7f6f");
  await listed(page, 3);
  await Promise.all([stands(page, "6f", "N"), stands(page, "7f", null)]);

  await play(page, "1b1a");
  await listed(page, 4);
  await place(page, "6f").click();
  await press(page, "Pass");
  await listed(page, 5);
  await stands(page, "6f", "N");
});

browserTest("a drop in Kyoto Shogi asks for its face", async ({ visit }) => {
  const page = await visit(at("study", "kyotoshogi", "2k2/5/5/5/2K2 b P 1"));
  await ready(page);
  for (const name of ["*P", "1c"]) await place(page, name).click();
  await press(page, "Rook");
  await listed(page, 1);
  assert.match(await place(page, "1c").getAttribute("aria-label"), /Sente's rook/);
});

browserTest("the house rule of the manual appears in the menu, and is played", async ({ server, visit }) => {
  const manual = await readFile(join(ROOT, "docs", "variants.md"), "utf8");
  await mkdir(join(server.data, "variants"), { recursive: true });
  await writeFile(join(server.data, "variants", "long-guns.toml"), /```toml\n(.*?)```/s.exec(manual)[1]);
  await writeFile(join(server.data, "variants", "misspelt.toml"), 'extend = "shogi"\n');
  const page = await visit("#/");
  await sees(page, "misspelt.toml could not be read");
  await page.getByLabel("More games").selectOption({ label: "Long Guns" });
  await stands(page, "g1", "H");
  await startGame(page, "Friend here");
  // This gun reaches seven squares, but over one friend only.
  await play(page, "d3d4", "c10c8", "c1c8");
  await page.locator(".refusal").waitFor();
  await play(page, "c3b4", "j10j9", "c1c8");
  await listed(page, 5);
  await Promise.all([stands(page, "c1", "G"), stands(page, "c8", null)]);
  await follow(page, "Learn");
  await sees(page, "Learn Long Guns");
  await page.getByRole("img", { name: "Gun: how it moves", exact: true }).evaluate((card) => card.decode());
});
