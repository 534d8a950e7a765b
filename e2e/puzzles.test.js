// Puzzle training: rated puzzles, themes, and the timed run.

import assert from "node:assert/strict";

import {
  PHONE,
  browserTest,
  checkAccessibility,
  checkFits,
  follow,
  play,
  press,
  ready,
  sees,
  siteTest,
  Server,
} from "./support/index.js";

/** The id of the puzzle on the board, once it is another than `last`. */
const shown = (page, last = "") =>
  page.locator(`[data-puzzle]:not([data-puzzle="${last}"])`).getAttribute("data-puzzle");

const rating = async (page) => parseInt(await page.locator(".score-line strong").innerText());

for (const game of ["shogi", "chess-battle"]) {
  // On the site, the test's server knows the moves, and solves nothing for the page.
  siteTest(`on a phone, rated puzzles of ${game} move the rating, and are explained`, async ({ server, visit }) => {
    const page = await visit(`#/learn/${game}`, PHONE);
    await follow(page, "Rated puzzles");
    let id, points;
    for (const isMissed of [false, true, false]) {
      id = await shown(page, id);
      const before = await rating(page);
      if (isMissed) await play(page, await server.wrongMove(game, id));
      await play(page, ...(await server.solution(id)));
      await sees(page, "Solved", ".verdict");
      await sees(page, "This is an estimate", ".explanation");
      points = await rating(page);
      assert.equal(Math.sign(points - before), isMissed ? -1 : 1);
      await checkFits(page);
      await follow(page, "Next puzzle");
    }
    id = await shown(page, id);
    await follow(page, /^Learn ./);
    await sees(page, `Your rating: ${points}`);
    await follow(page, /^Fork \d/);
    id = await shown(page);
    await page.reload();
    await play(page, ...(await server.solution(id)));
    await sees(page, "Won:", ".verdict");
    await sees(page, "one piece attacks two", ".explanation");
    await checkAccessibility(page);
  });

  siteTest(`on a phone, a timed run of ${game} ends with the third miss, and is kept`, async ({ server, visit }) => {
    const page = await visit(`#/run/${game}`, PHONE);
    await page.getByRole("button", { name: "Start the run" }).dblclick();
    let id;
    for (const [index, isMissed] of [false, true, false, true, true].entries()) {
      id = await shown(page, id);
      if (index === 2) await page.reload();
      await play(page, ...(isMissed ? [await server.wrongMove(game, id)] : await server.solution(id)));
    }
    await sees(page, "You solved 2 puzzles.");
    await checkFits(page);
    await checkAccessibility(page);
    await follow(page, "5, Missed");
    assert.equal(await shown(page), id);
    await follow(page, /^Learn ./);
    await sees(page, "Your best: 2");
    await sees(page, /Your rating: \d+\?/);
  });
}

browserTest("a mate refuses a quiet move, keeps its place, and stays solved", async ({ visit, context }) => {
  const server = await Server.start(context);
  const { id, position } = await server.call("nextPuzzle", { variant: "shogi", shelf: { theme: "mate", plies: 3 } });
  const page = await visit(`#/puzzle/shogi/${id}`);
  const { moves: legal } = await server.call("view", { variant: "shogi", position });
  await play(page, legal.find(({ check }) => !check).move);
  await sees(page, "Every move must give check", ".verdict");
  await ready(page);
  await press(page, "Hint");
  await page.locator(".arrow.good").waitFor();
  const [first, second] = await server.solution(id);
  await play(page, first);
  await ready(page);
  await page.reload();
  await play(page, second);
  await sees(page, "Solved", ".verdict");
  await page.reload();
  await sees(page, "Solved", ".verdict");
  await follow(page, /^Learn ./);
  await sees(page, /Mate in 3\s*1 of/, ".tile");
});

siteTest("a timed run ends when its time is up", async ({ visit }) => {
  const page = await visit("#/run/shogi");
  await page.clock.install();
  await press(page, "Start the run");
  await sees(page, /^(3:00|2:5\d)$/, "[role=timer]");
  await page.clock.fastForward("03:00");
  await sees(page, "You solved 0 puzzles.");
});
