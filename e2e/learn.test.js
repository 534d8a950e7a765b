import assert from "node:assert/strict";

import {
  PHONE,
  Server,
  browserTest,
  checkAccessibility,
  checkFits,
  follow,
  place,
  play,
  press,
  ready,
  sees,
  takeLesson,
} from "./support/index.js";

for (const [game, id] of [
  ["shogi", "banned-drops"],
  ["chess-battle", "machine-gun"],
]) {
  browserTest(`a lesson of ${game} is played to its end, and stays finished`, async ({ server, visit }) => {
    const lesson = await server.lesson(game, id);
    const page = await visit(`#/learn/${game}`);
    await checkAccessibility(page);
    await follow(page, lesson.title.en);
    await takeLesson(page, lesson);
    await checkAccessibility(page);
    await follow(page, /^Learn ./);
    await page.reload();
    assert.match(await page.locator(".tile", { hasText: "Finished" }).innerText(), new RegExp(lesson.title.en));
  });

  browserTest(`a puzzle of ${game} refuses a wrong move, is solved, and stays solved`, async ({ visit, context }) => {
    // A server of its own knows the moves, and does not solve the puzzle for the page.
    const server = await Server.start(context);
    const { puzzles } = await server.call("puzzles", { variant: game });
    const { id, position } = puzzles.find(({ plies }) => plies === 3);
    const page = await visit(`#/puzzle/${game}/${id}`);
    const { moves: legal } = await server.call("view", { variant: game, position });
    await play(page, legal.find(({ check }) => !check).move);
    await sees(page, "Every move must give check", ".verdict");
    await ready(page);
    await press(page, "Hint");
    await page.locator(".arrow.good").waitFor();
    for (const moves = []; ;) {
      const { move } = (await server.call("puzzleHint", { id, moves })).move;
      await play(page, move);
      const { reply } = await server.call("tryPuzzle", { id, moves: [...moves, move] });
      if (!reply) break;
      moves.push(move, reply.move);
    }
    await sees(page, "Solved", ".verdict");
    await checkAccessibility(page);
    await page.reload();
    await page.locator(".puzzle-index .solved[aria-current]").waitFor();
  });
}

browserTest("on a phone, in Russian, a lesson takes back a move that it did not ask for", async ({ server, visit }) => {
  const [step] = (await server.lesson("shogi", "pawn")).steps;
  const page = await visit("#/lesson/shogi/pawn", { ...PHONE, locale: "ru-RU", colorScheme: "dark" });
  await sees(page, step.text.ru);
  const { moves, position } = await server.call("view", { variant: "shogi", position: step.position });
  const { from, to } = moves.find(({ move }) => !step.accept.includes(move));
  for (const square of [from, to]) await place(page, square).tap();
  await sees(page, "Не тот ход");
  await page.locator(`.board[data-ready][data-position="${position}"]`).waitFor();
  await checkFits(page);
  await checkAccessibility(page);
});
