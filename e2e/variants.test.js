import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

import {
  at,
  browserTest,
  checkAccessibility,
  closeDialog,
  follow,
  houseRule,
  listed,
  place,
  play,
  press,
  ready,
  sees,
  serverTest,
  stands,
  startGame,
  upload,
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

serverTest(
  "the data folder's variant files are on the menu, and a faulty one says why not",
  async ({ server, visit }) => {
    await mkdir(join(server.data, "variants"), { recursive: true });
    await writeFile(join(server.data, "variants", "long-guns.toml"), await houseRule());
    await writeFile(join(server.data, "variants", "misspelt.toml"), 'extend = "shogi"\n');
    const page = await visit("#/");
    await sees(page, "misspelt.toml could not be read");
    await page.getByLabel("More games").selectOption({ label: "Long Guns" });
    await stands(page, "g1", "H");
  },
);

browserTest("every built-in game is set up, and the engine moves in it", async ({ server, visit }) => {
  const page = await visit("#/");
  await page.getByRole("slider").fill("1");
  await page.locator('input[value="second"]').check();
  for (const { id } of (await server.call("menu")).variants) {
    await page.evaluate((hash) => (location.hash = hash), `#/?variant=${id}`);
    await page.locator(`.home [data-art^="${id}/"][src]`).first().waitFor();
    await press(page, "Start the game");
    await listed(page, 1);
  }
});

browserTest("the house rule of the manual is opened as a file, kept, and played", async ({ visit }) => {
  const page = await visit("#/");
  await page.getByText("Your own rules").click();
  await upload(page, "Open a variant file", { name: "misspelt.toml", buffer: Buffer.from('extend = "shogi"\n') });
  await sees(page, /misspelt.toml could not be read.*extend/s, "dialog");
  await closeDialog(page);
  await upload(page, "Open a variant file", { name: "long-guns.toml", buffer: await houseRule() });
  await stands(page, "g1", "H");
  await page.reload();
  await sees(page, "Long Guns", ".game-picker");
  await startGame(page, "Friend here");
  // This gun reaches seven squares, but over one friend only.
  await play(page, "d3d4", "c10c8", "c1c8");
  await page.locator(".refusal").waitFor();
  await play(page, "c3b4", "j10j9", "c1c8");
  await listed(page, 5);
  await Promise.all([stands(page, "c1", "G"), stands(page, "c8", null)]);
  await follow(page, "Learn");
  await sees(page, "Learn Long Guns");
  await page.locator('img[alt="Gun: how it moves"][src]').evaluate((card) => card.decode());
  await page.evaluate(() => (location.hash = "#/"));
  await startGame(page, "Computer");
  await play(page, "d3d4");
  await listed(page, 2);
});
