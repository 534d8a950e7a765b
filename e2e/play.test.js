import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import {
  SHORT_GAME,
  at,
  browserTest,
  checkAccessibility,
  choose,
  follow,
  listed,
  place,
  play,
  press,
  program,
  ready,
  sees,
  serverTest,
  stands,
  startGame,
} from "./support/index.js";
import { checkInView } from "./support/phones.js";

browserTest("shogi is played to mate by clicks, with a promotion and a drop", async ({ visit }) => {
  const page = await visit("#/");
  await checkAccessibility(page);
  await startGame(page, "Friend here");
  await play(page, ...SHORT_GAME.slice(0, 3));
  await stands(page, "2b", "+B");
  await page.locator('[data-place="*B"][data-count="1"]').waitFor();
  await play(page, ...SHORT_GAME.slice(3));
  await sees(page, /Sente wins\s*Checkmate/, ".headline");
  await stands(page, "4a", "G");
  await page.locator('.check[data-place="5a"]').waitFor();
  await checkAccessibility(page);
  await follow(page, "Library");
  await sees(page, /9 moves.*1–0Checkmate/, ".games");
});

browserTest("Chess-Battle is played to mate by clicks, with a shot and a breakthrough", async ({ visit }) => {
  const page = await visit("#/");
  await press(page, "Chess-Battle");
  await stands(page, "g1", "H");
  assert.equal(await page.locator(".squares [data-place]").count(), 128);
  await startGame(page, "Friend here");
  await play(page, "j3j5", "c10c8", "j5j7", "c8c6");
  await ready(page);
  await place(page, "c1").click();
  await page.locator('.shot[data-place="c6"]').click();
  await listed(page, 5);
  await Promise.all([stands(page, "c1", "G"), stands(page, "c6", null), page.locator(".arrow.fired").waitFor()]);

  await play(page, ..."g10f9 j7j9 g11g10 j9j10 g12g11 j10j11 g10h9 j11j12".split(" "));
  await sees(page, "Choose a piece to remove", ".note");
  assert.equal(await page.locator('.shot[data-piece="h"]').count(), 0);
  await page.locator('.shot[data-place="h9"][data-piece="t"]').click();
  await listed(page, 13);
  await Promise.all(["j11", "j12", "h9"].map((square) => stands(page, square, null)));

  await play(page, ..."g11g10 d1e4 g10g9 e4f6 g9f8 i1g4 f8g7 g4d5 g7f7 f6i5".split(" "));
  await sees(page, /Red wins\s*Checkmate/, ".headline");
  await checkAccessibility(page);
});

browserTest("a refused move says why and marks the cause", async ({ visit }) => {
  const page = await visit(at("", "shogi", "4k4/9/9/9/9/9/4P4/9/4K4 b P 1"));
  await startGame(page, "Friend here");
  await play(page, "P*5d");
  await sees(page, "You already have a pawn on that file", ".refusal");
  assert.equal(await page.locator(".cause").getAttribute("data-place"), "5g");
  await stands(page, "5d", null);
  await play(page, "P*4d");
  await listed(page, 1);
});

browserTest(
  "dragging a piece starts a game against the engine, with a hint, a take-back and a flip",
  async ({ visit }) => {
    const page = await visit("#/");
    await place(page, "7g").dragTo(place(page, "7f"));
    await listed(page, 2);
    await stands(page, "7f", "P");
    await press(page, "Hint");
    await page.locator(".arrow.good").waitFor();
    await sees(page, "Not rated: a hint was taken", ".conditions");
    await page.keyboard.press("Home");
    await stands(page, "7g", "P");
    await sees(page, "Looking back: 0 of 2", ".headline");
    await page.keyboard.press("End");
    await stands(page, "7f", "P");
    await press(page, "Take back");
    await stands(page, "7g", "P");
    await press(page, "Flip board");
    assert.equal(await page.locator(".squares [data-place]").first().getAttribute("data-place"), "1i");
    await play(page, "2g2f");
    await listed(page, 2);
  },
);

browserTest("a game against the engine is reviewed, and its blunder tried again", async ({ visit }) => {
  // G*5b mates at once. G*4b instead gives the gold away, and the game with it.
  const page = await visit(at("", "shogi", "4k4/9/4P4/9/8b/9/9/9/K8 b Gr 1"));
  await page.getByRole("slider").fill("8");
  await startGame(page, "Computer");
  await play(page, "G*4b");
  await listed(page, 2);
  await press(page, "Resign");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await sees(page, /You lose.*Resignation/, ".headline");
  await follow(page, "Review the game");
  await page.locator('[data-move="G*4b"] .glyph').waitFor();
  await page.locator('.review[aria-busy="false"] .graph .spot').first().waitFor();
  await checkAccessibility(page);
  await press(page, "Go through the mistakes");
  await sees(page, "It misses a mate in 1.");
  await press(page, "Try this position again");
  await play(page, "G*4b");
  await sees(page, "There is a better one");
  await play(page, "G*5b");
  await sees(page, "Good move");
});

/** Moves the rearmost piece that can move, whatever the engine has done. */
async function playAnyMove(page) {
  await ready(page);
  const target = page.locator(".squares :is(.target, .capture)").first();
  for (const piece of (await page.locator(".squares .movable").all()).toReversed()) {
    await piece.click();
    if ((await target.count()) > 0) break;
  }
  await target.click();
}

browserTest("a rated game changes the rating, and the suggested opponent follows it", async ({ visit }) => {
  const page = await visit("#/");
  const suggested = async () => Number(/Match me \((\d+)\)/.exec(await page.locator("main").textContent())[1]);
  const first = await suggested();
  assert.ok(await page.getByRole("switch", { name: "Match me" }).isChecked());
  await startGame(page, "Computer");
  await sees(page, `Gunbai ${first}`, ".seat.above");
  await sees(page, "Rated game", ".conditions");
  for (let turn = 0; turn < 5; turn++) await playAnyMove(page);
  await listed(page, 10);
  await press(page, "Resign");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await sees(page, /Your rating: \d+ \([−+]\d+\)/, ".headline");
  const rating = Number(/rating: (\d+)/.exec(await page.locator(".headline").textContent())[1]);

  await follow(page, "New game");
  await sees(page, `${rating} 1 rated game · provisional`, ".rating");
  await checkAccessibility(page);
  const second = await suggested();
  assert.ok(Math.abs(second - rating) <= 5 && second < first);
  await page.getByRole("slider").fill("9");
  await startGame(page, "Computer");
  await sees(page, "Gunbai level 9", ".seat.above");
});

browserTest("the coach doubts a blunder in every tab, shows why, and offers the move back", async ({ visit }) => {
  const page = await visit(at("", "shogi", "startpos moves 7g7f 3c3d"));
  await page.getByRole("switch", { name: "Warn me of blunders" }).check();
  await play(page, "8h4d");
  await sees(page, "Are you sure?", ".headline");
  await sees(page, "With the coach, not rated", ".conditions");
  await checkAccessibility(page);
  const second = await visit(page.url(), { beside: page });
  await second.locator(".arrow.bad").first().waitFor();
  await checkInView(second, ".doubt p", ".doubt button");
  await second.getByRole("button", { name: "Take it back" }).dblclick();
  await stands(page, "8h", "B");
  await play(page, "8h4d");
  await press(page, "Keep it");
  await listed(second, 4);
  assert.equal(await second.locator(".doubt, .arrow.bad").count(), 0);
});

browserTest("threats are shown from the player's side, also once the game is over", async ({ visit }) => {
  const page = await visit(at("", "shogi", `startpos moves ${SHORT_GAME.slice(0, -1).join(" ")}`));
  await startGame(page, "Computer");
  await press(page, "Threats");
  await play(page, SHORT_GAME.at(-1));
  await sees(page, "You win!");
  assert.match(await place(page, "5a").getAttribute("class"), /prey/);
  assert.match(await place(page, "4a").getAttribute("class"), /^(?!.*prey).*threatened/);
});

browserTest("the clock runs through byoyomi and ends the game", async ({ visit }) => {
  const page = await visit("#/");
  await page.getByLabel("Clock").selectOption("custom");
  await page.getByLabel("Minutes").fill("0");
  await page.getByLabel("Byoyomi (s)").fill("1");
  await startGame(page, "Friend here");
  await sees(page, /Gote wins\s*Time ran out/, ".headline");
  assert.deepEqual(await page.locator(".clock").allTextContents(), ["byoyomi0:01", "byoyomi0:00"]);
});

browserTest("a game names its conditions, which do not outlast it, and engines can be paused", async ({ visit }) => {
  const page = await visit("#/");
  await page.getByText("More options").click();
  await page.getByLabel("Handicap").selectOption({ label: "Two pieces" });
  await page.getByLabel("Move limit").fill("50");
  await startGame(page, "Friend here");
  await sees(page, "Handicap: Two pieces · Drawn after 50 moves", ".conditions");
  await play(page, "3c3d", "7g7f");
  await listed(page, 2);
  await page.getByRole("button", { name: "Take back" }).dblclick();
  await play(page, "2g2f");
  await listed(page, 2);

  await follow(page, /^Play$/);
  await sees(page, new RegExp(`${new Date().getFullYear()}.*Two pieces · 2 moves`), ".unfinished");
  await page.getByRole("button", { name: "Discard" }).dblclick();
  await page.getByRole("dialog").getByRole("button", { name: "Discard" }).dblclick();
  await page.locator(".unfinished").waitFor({ state: "detached" });
  await startGame(page, "Watch engines");
  assert.equal(await page.locator(".conditions").textContent(), "");
  await press(page, "Pause");
  await sees(page, "Paused", ".headline");
  const shown = await page.locator(".moves > .move").count();
  await press(page, "Resume");
  await page.locator(".moves > .move").nth(shown).waitFor();
});

browserTest("in Russian, a level's name and the detail of a refusal are Russian too", async ({ visit }) => {
  const page = await visit(at("", "shogi", "4k4/9/9/9/9/9/9/9/3KK4 b - 1"), { locale: "ru" });
  await sees(page, "Сэнтэ: королей 2", ".fault");
  await follow(page, "Играть");
  await page.locator(".fault:empty").waitFor({ state: "attached" });
  await page.getByRole("slider").fill("1");
  await play(page, "7g7f");
  await listed(page, 2);
  await press(page, "Вернуть ход");
  await follow(page, "Играть");
  await sees(page, "Gunbai, уровень 1", ".unfinished");
});

browserTest("an entering king is offered its declaration", async ({ visit }) => {
  const page = await visit(at("", "shogi", "RBGGKGGBR/SSSS5/9/9/9/9/9/9/4k4 b - 1"));
  await startGame(page, "Friend here");
  await press(page, "Declare entering king");
  await page.getByRole("dialog").getByRole("button", { name: "Declare" }).click();
  await sees(page, /Sente wins\s*Entering king/, ".headline");
});

serverTest("a game goes on after the server is killed and started again", async ({ server, visit }) => {
  const page = await visit("#/");
  await startGame(page, "Friend here");
  await play(page, "7g7f");
  await listed(page, 1);
  await server.kill();
  await sees(page, "Reconnecting");
  await server.run();
  await play(page, "3c3d");
  await listed(page, 2);
  // Chromium itself logs each try to connect that found no server.
  page.problems = page.problems.filter((problem) => !problem.startsWith("WebSocket connection"));
});

serverTest(
  "a registered engine plays and analyses",
  async ({ server, visit }) => {
    const [{ name }] = (await server.call("menu")).engines;
    const page = await visit("#/");
    await page.getByRole("combobox", { name: "Engine" }).selectOption({ index: 1 });
    await choose(page, "Gote");
    await startGame(page, "Computer");
    await listed(page, 1);
    await ready(page);
    await sees(page, name, ".seat.above");
    await follow(page, "Study");
    await page.getByLabel("Which engine").selectOption({ index: 1 });
    await page.getByRole("switch", { name: "Engine" }).check();
    await page.locator(".line:enabled").first().waitFor();
  },
  ["--engine", program("gunbai-usi")],
);

const FRAGILE = `${process.execPath} ${fileURLToPath(new URL("fixtures/fragile-engine.js", import.meta.url))}`;

for (const [fault, cause] of [
  ["crash", "the engine ended"],
  ["hang", "did not"],
])
  serverTest(
    `a registered engine's ${fault} is shown for good, and the engine is tried again`,
    async ({ visit }) => {
      const page = await visit("#/");
      await page.getByRole("combobox", { name: "Engine" }).selectOption({ index: 1 });
      await play(page, "7g7f", "2g2f");
      await sees(page, "Fragile gave no move", ".headline");
      await sees(page, cause, ".prompt");
      await press(page, "Try again");
      await listed(page, 4);
    },
    ["--engine", `${FRAGILE} ${fault}`],
  );
