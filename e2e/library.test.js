import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { browserTest, checkAccessibility, press, sees } from "./support/index.js";

/** Drops what is at `path` on the page, as from a file manager. */
async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

const rows = (page, count) => page.locator(`.games li:nth-child(${count}):last-child`).waitFor();

browserTest("a folder is imported, and its games are told apart, searched and returned to", async (tools) => {
  const folder = await mkdtemp(join(tmpdir(), "gunbai-"));
  tools.context.after(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "problems"));
  const games = Array.from({ length: 60 }, (_, n) => `V2.2\nN+Ann\n$EVENT:Round ${n}\nPI\n+\n+7776FU\n`);
  await writeFile(join(folder, "club.csa"), games.join("/\n"));
  await writeFile(join(folder, "photo.jpg"), "not a record");
  await writeFile(join(folder, "battle.pgn"), '[Variant "chess-battle"]\n[Start "2024/03/09"]\n\n1. d3d4 *\n');
  await writeFile(join(folder, "problems", "zuko.kifu"), "作品名：将棋図巧\n作者：伊藤 看寿\n▲７六歩\n");

  const page = await tools.visit("#/library");
  await drop(page, folder);
  await sees(page, "Imported 62 games", "#toasts");
  assert.equal(await page.getByRole("dialog").count(), 0);
  await sees(page, /^将棋図巧.*伊藤 看寿 · zuko\.kifu/, ".games a");

  await press(page, "Show more");
  await rows(page, 62);
  const row = page.locator(".games a", { hasText: "Round 3 ·" });
  await row.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  await row.click();
  await page.locator(".study").waitFor();
  await page.goBack();
  await rows(page, 62);
  await page.waitForFunction((wanted) => Math.abs(scrollY - wanted) < 2, top);

  await page.getByLabel("Title, event or file").fill("伊藤看寿");
  await sees(page, "将棋図巧", ".games li:only-child");
  await checkAccessibility(page);
  await page.getByLabel("Title, event or file").clear();
  await rows(page, 50);

  // The year 202 is what a date says while its last digit is to come.
  await page.clock.install();
  await page.getByLabel("From").fill("0202-01-01");
  await page.clock.runFor(1000);
  assert.doesNotMatch(page.url(), /from/);
  await page.getByLabel("From").fill("2024-01-01");
  await page.locator(".games li:only-child a", { hasText: "Chess-Battle" }).click();
  const battle = await page.locator(".study [data-position]").getAttribute("data-position");

  await page.evaluate(() => (location.hash = "#/library?position=nonsense"));
  await page.reload();
  await page.locator(".foot .fault").waitFor();
  await page.getByLabel("Position").fill(battle);
  await page.keyboard.press("Enter");
  await sees(page, "Chess-Battle", ".games li:only-child");

  await page.evaluate(() => (location.hash = "#/library?ids=2,5&label=Lost as gote"));
  await sees(page, "Lost as gote", ".filters");
  await rows(page, 2);
  await press(page, "Show all games");
  await rows(page, 50);
});
