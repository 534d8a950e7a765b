import assert from "node:assert/strict";

import {
  PHONE,
  browserTest,
  checkAccessibility,
  checkFits,
  follow,
  place,
  play,
  press,
  ready,
  sees,
} from "./support/index.js";

const lessonOf = async (server, game, id) =>
  (await server.ask("/page/lessons"))[game].lessons.find((lesson) => lesson.id === id);

/** Does what each step asks. */
async function takeLesson(page, { steps }) {
  for (const [index, step] of steps.entries()) {
    await sees(page, step.text.en, `[data-step="${index}"]`);
    if (step.accept || step.refuse) await play(page, (step.accept ?? step.refuse.moves)[0]);
    if (step.refuse) await page.locator(".refusal").waitFor();
    const waits = step.done || !step.accept;
    if (waits && index < steps.length - 1) await press(page, "Next");
  }
  await page.getByRole("link", { name: "Next:" }).waitFor();
}

for (const [game, id] of [
  ["shogi", "banned-drops"],
  ["chess-battle", "machine-gun"],
]) {
  browserTest(`a lesson of ${game} is played to its end, and stays finished`, async ({ server, visit }) => {
    const lesson = await lessonOf(server, game, id);
    const page = await visit(`#/learn/${game}`);
    await checkAccessibility(page);
    await follow(page, lesson.title.en);
    await takeLesson(page, lesson);
    await checkAccessibility(page);
    await follow(page, /^Learn ./);
    await page.reload();
    assert.match(await page.locator(".tile", { hasText: "Finished" }).innerText(), new RegExp(lesson.title.en));
  });

  browserTest(`a puzzle of ${game} refuses a wrong move, is solved, and stays solved`, async ({ server, visit }) => {
    const { puzzles } = await server.ask(`/page/puzzles?variant=${game}`);
    const { id, position } = puzzles.find(({ plies }) => plies === 3);
    const page = await visit(`#/puzzle/${game}/${id}`);
    const { moves: legal } = await server.ask("/page/view", { variant: game, position });
    await play(page, legal.find(({ check }) => !check).move);
    await sees(page, "Every move must give check", ".verdict");
    await ready(page);
    await press(page, "Hint");
    await page.locator(".arrow.good").waitFor();
    for (const moves = []; ;) {
      const { move } = (await server.ask(`/page/puzzles/${id}/hint`, { moves })).move;
      const judged = page.waitForResponse((response) => response.url().endsWith(`/puzzles/${id}`));
      await play(page, move);
      const { reply } = await (await judged).json();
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
  const [step] = (await lessonOf(server, "shogi", "pawn")).steps;
  const page = await visit("#/lesson/shogi/pawn", { ...PHONE, locale: "ru-RU", colorScheme: "dark" });
  await sees(page, step.text.ru);
  const { moves, position } = await server.ask("/page/view", { variant: "shogi", position: step.position });
  const { from, to } = moves.find(({ move }) => !step.accept.includes(move));
  for (const square of [from, to]) await place(page, square).tap();
  await sees(page, "Не тот ход");
  await page.locator(`.board[data-ready][data-position="${position}"]`).waitFor();
  await checkFits(page);
  await checkAccessibility(page);
});
