// Nothing is lost: not by closing a tab, opening a second one, or moving to another host.

import assert from "node:assert/strict";

import {
  KIF,
  browserTest,
  checkAccessibility,
  closeDialog,
  download,
  follow,
  listed,
  play,
  press,
  sees,
  siteTest,
  stands,
  startGame,
  takeLesson,
  upload,
} from "./support/index.js";

browserTest("a game goes on after its tab is closed, even while the engine thinks", async ({ visit }) => {
  const first = await visit("#/");
  await first.getByRole("slider").fill("10");
  await play(first, "7g7f");
  await first.locator('.moves > [data-move="7g7f"]').waitFor();
  await first.close();

  const second = await visit("#/", { beside: first });
  await second.locator(".unfinished a").click();
  await stands(second, "7f", "P");
  await listed(second, 2);
});

browserTest("two tabs share one game, one library and the settings, and either goes on alone", async ({ visit }) => {
  const first = await visit("#/");
  await startGame(first, "Friend here");
  const second = await visit(first.url(), { beside: first });
  await play(first, "7g7f");
  await listed(second, 1);
  await play(second, "3c3d");
  await listed(first, 2);
  await press(first, "Threats");
  await press(second, "Shapes");
  await first.reload();
  for (const page of [first, second])
    for (const name of ["Threats", "Shapes"]) await page.getByRole("button", { name, pressed: true }).waitFor();

  const third = await visit("#/library", { beside: first });
  await upload(third, "Import games", KIF);
  await sees(third, "先手の表", ".games");
  await first.close();
  await third.reload();
  await sees(third, "先手の表", ".games");
  await play(second, "2g2f");
  await listed(second, 3);
  await second.close();
  await follow(third, "Play");
  await sees(third, "3 moves", ".unfinished");
});

browserTest("a double click starts one game", async ({ visit }) => {
  const page = await visit("#/");
  await page.getByRole("button", { name: "Start the game" }).dblclick();
  await page.locator(".game").waitFor();
  await play(page, "7g7f");
  await listed(page, 2);
  await follow(page, "Play");
  await page.locator(".unfinished li:only-child").waitFor();
});

for (const [from, to] of [
  ["server", "site"],
  ["site", "server"],
]) {
  siteTest(`a backup carries games and progress from the ${from} to the ${to}`, async ({ host, server, visit }) => {
    const addresses = { server: server.address, site: host.address };
    const lesson = await server.lesson("shogi", "pawn");
    const source = await visit(`${addresses[from]}#/lesson/shogi/pawn`);
    await takeLesson(source, lesson);
    await follow(source, "Play");
    await startGame(source, "Friend here");
    await play(source, "7g7f", "3c3d");
    await listed(source, 2);
    await follow(source, "Library");
    await upload(source, "Import games", KIF);
    await sees(source, "Imported 1 game", "#toasts");
    const backup = await download(source, "Backup");

    const target = await visit(`${addresses[to]}#/library`);
    await upload(target, "Import games", { name: "own.txt", buffer: Buffer.from("startpos moves 5g5f") });
    await sees(target, "Imported 1 game", "#toasts");
    await upload(target, "Restore", { ...backup, buffer: backup.buffer.subarray(0, -9) });
    await sees(target, "That backup was not restored", "dialog");
    await checkAccessibility(target);
    await closeDialog(target);
    await upload(target, "Restore", backup);
    await sees(target, "Restored", "#toasts");
    await target.reload();
    await sees(target, "先手の表", ".games");
    await sees(target, "1 move", ".games");
    await follow(target, "Learn");
    assert.match(await target.locator(".tile", { hasText: "Finished" }).innerText(), new RegExp(lesson.title.en));
    await follow(target, /^Play$/);
    await target.locator(".unfinished a").click();
    await play(target, "2g2f");
    await listed(target, 3);
  });
}
