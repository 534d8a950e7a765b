import assert from "node:assert/strict";

import {
  PHONE,
  browserTest,
  checkAccessibility,
  checkFits,
  choose,
  closeDialog,
  follow,
  place,
  play,
  press,
  ready,
  sees,
  serverTest,
  siteTest,
  stands,
  takeLesson,
  winEnding,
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
}

for (const [game, number] of [
  ["shogi", 3],
  ["chess-battle", 2],
])
  siteTest(`on a phone, a chapter of ${game} is finished, and ends in a game`, async ({ server, visit }) => {
    const { title, lessons } = (await server.course(game))[number];
    const page = await visit(`#/learn/${game}`, PHONE);
    await page.getByRole("heading", { name: title.en }).click();
    await checkFits(page);
    await follow(page, lessons[0].title.en);
    for (const lesson of lessons) {
      await takeLesson(page, lesson);
      await checkFits(page);
      if (lesson !== lessons.at(-1)) await follow(page, "Next:");
    }
    await page.getByRole("button", { name: "Play it out" }).dblclick();
    await page.locator(".game .board[data-ready]").waitFor();
    await page.goBack();
    await follow(page, /^Learn ./);
    await sees(page, title.en, "summary:has(.milestone.done)");
    await page.locator(`.path > li:nth-child(${number + 2}) [open] [aria-current]`).waitFor();
    await checkAccessibility(page);
    await follow(page, /^Play$/);
    await page.locator(".unfinished").waitFor();
    assert.equal(await page.locator(".unfinished a").count(), 1);
  });

serverTest("a step takes another move that works, and shows its own after two misses", async ({ visit }) => {
  const page = await visit("#/lesson/shogi/tokin");
  await play(page, "5d5c");
  await sees(page, "but promote it", ".verdict.wrong");
  await play(page, "1g1f");
  await ready(page);
  assert.equal(await page.locator(".arrow.good").count(), 0);
  await play(page, "9g9f");
  await page.locator(".arrow.good").waitFor();
  await page.goto(page.url().replace("tokin", "defence"));
  await sees(page, "Defence", "h1");
  await play(page, "9g9f");
  await sees(page, "That works, as does", ".verdict.right");
});

siteTest("an ending is won against perfect defence, which takes back a draw", async ({ server, visit }) => {
  const page = await visit("#/lesson/chess-battle/soldier-mate");
  await press(page, "Step 2");
  await stands(page, "f9", "S");
  await play(page, "f9f11");
  await stands(page, "f11", "S");
  await play(page, "f11f12");
  await sees(page, "That would be a draw", ".verdict.wrong");
  await ready(page);
  await page.reload();
  await stands(page, "f11", "S");
  await press(page, "Start again");
  await stands(page, "f9", "S");
  await winEnding(page, server);
  await sees(page, "You mated in 5; the quickest is 5.", ".verdict.right");
});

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
  await closeDialog(page);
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
