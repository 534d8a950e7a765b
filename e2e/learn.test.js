import assert from "node:assert/strict";

import {
  PHONE,
  Server,
  browserTest,
  checkAccessibility,
  checkFits,
  choose,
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
      await page.locator(`[data-ready] .last[data-place="${reply.to}"]`).waitFor();
      await page.reload();
    }
    await sees(page, "Solved", ".verdict");
    await checkAccessibility(page);
    await page.reload();
    await page.locator(".puzzle-index .solved[aria-current]").waitFor();
    await sees(page, "Solved", ".verdict");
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

browserTest("a lesson is finished only by every step's own move, and keeps its place", async ({ server, visit }) => {
  const { steps } = await server.lesson("shogi", "gold");
  const page = await visit("#/lesson/shogi/gold");
  await press(page, "Step 2");
  await sees(page, steps[1].text.en);
  await play(page, "5e6f");
  await sees(page, "not allowed either", ".verdict.wrong");
  await play(page, steps[1].refuse.moves[0]);
  await sees(page, "That move is not allowed", ".verdict.right");

  await page.reload();
  await sees(page, steps[1].text.en);
  await press(page, "Settings");
  await choose(page, "Japanese");
  await press(page, "Close");
  await sees(page, "五", ".backdrop");
  await sees(page, steps[1].text.en);
  assert.equal(await page.getByText("Lesson finished").count(), 0);
  await press(page, "Back to step 1, which you skipped");

  await sees(page, steps[0].text.en);
  await place(page, "5f").focus();
  await page.keyboard.press("f");
  await page.locator('[data-bottom="second"] [data-place="5f"][tabindex="0"]:focus').waitFor();
  await play(page, steps[0].accept[0]);
  await sees(page, "Lesson finished", ".verdict");
});

browserTest("a piece's card tells what its picture cannot, and the soldier's follows its square", async ({ visit }) => {
  const page = await visit("#/learn/chess-battle");
  const card = (name) => page.locator("figcaption", { hasText: new RegExp(`^${name}`) }).allInnerTexts();
  for (const [name, facts] of [
    ["Bomber", /taken by: cavalry, tank\s+May pass over 1 piece of its own side/],
    ["Cavalry", /Cannot take: tank, bomber\s+Leaps over its own side, but needs one route with no enemy/],
    ["Tank", /Cannot take: bomber\s+Cannot be taken by: soldier, machine-gun, cavalry$/],
    ["Gun", /^Gun\s+Fires over its own side/],
    ["Machine-gun", /Fires over nothing/],
    ["Soldier", /On a light square.*On a dark square/s],
  ])
    assert.match((await card(name)).join(), facts);
  await page.goto(page.url().replace("chess-battle", "shakhboi"));
  await sees(page, "Fires over 1 piece of its own side");
  await page.goto(page.url().replace("shakhboi", "shogi"));
  await sees(page, "Sente: the side that moves first");
  await choose(page, "Kanji");
  await sees(page, "王 and 玉 are the same piece");

  await page.goto(page.url().replace(/#.*/, "#/lesson/chess-battle/headquarters"));
  for (const [square, colour, art] of [
    ["c3", "dark", "dark-card"],
    ["d3", "light", "card"],
  ]) {
    await place(page, square).hover();
    await sees(page, `On a ${colour} square`, `.guide:has(img[src][data-art$="/${art}/S"])`);
  }
});
