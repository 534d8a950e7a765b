// On a phone, the board, both clocks and whatever asks for an answer are in view together.

import { PHONE, askedMoves, at, place, play, serverTest } from "./support/index.js";
import { checkInView, holdMessages } from "./support/phones.js";

/** Russian has the longest texts. */
const RUSSIAN_PHONE = { ...PHONE, locale: "ru-RU" };

const BREAKTHROUGH = "**7h**/**1S6**/12/12/8s3/12/12/12/12/12/**S7**/**4H3** r 0 1";

const go = (page, hash) => page.evaluate((wanted) => (location.hash = wanted), hash);

serverTest("on a phone, a lesson or puzzle shows its task, its verdict and the way on", async ({ server, visit }) => {
  const page = await visit("#/learn", RUSSIAN_PHONE);
  for (const game of ["shogi", "chess-battle"]) {
    const lessons = (await server.course(game)).flatMap((chapter) => chapter.lessons);
    const steps = lessons.flatMap(({ id, steps }) => steps.map((step, index) => ({ ...step, id, index })));
    const show = async (length) => {
      const step = steps.reduce((best, other) => (length(other) > length(best) ? other : best));
      await go(page, `#/lesson/${game}/${step.id}`);
      await page.locator("h1", { hasText: lessons.find(({ id }) => id === step.id).title.ru }).waitFor();
      await page.locator(".dots button").nth(step.index).click();
      await page.locator(`[data-step="${step.index}"]`).waitFor();
      return step;
    };
    await show(({ text, accept, refuse, follow, ending }) =>
      accept || refuse || follow || ending ? 0 : text.ru.length,
    );
    await checkInView(page, ".lesson-text", "button.primary", ".dots");
    const { refuse } = await show(({ refuse, done }) => (refuse ? done.ru.length : 0));
    await play(page, refuse.moves[0]);
    await checkInView(page, ".verdict", ".primary", ".piece-line, .refusal");
    await play(page, ...askedMoves(await show(({ refuse, done }) => (refuse ? 0 : (done?.ru.length ?? 0)))));
    await checkInView(page, ".answered .verdict", ".primary");
    const { position, accept } = await show(({ text, accept }) => (accept ? text.ru.length : 0));
    const { moves } = await server.call("view", { variant: game, position });
    await play(
      page,
      moves.find(
        ({ move, victim, to }) => !victim && !accept.some((right) => right.includes(to)) && !move.includes("+"),
      ).move,
    );
    await checkInView(page, ".lesson-text", ".verdict.wrong");

    const { id } = await server.call("nextPuzzle", { variant: game, shelf: { theme: "exchange" } });
    await go(page, `#/puzzle/${game}/${id}`);
    await page.locator("[data-puzzle]").waitFor();
    await play(page, await server.wrongMove(game, id));
    await checkInView(page, ".lesson-text", ".verdict.wrong", ".score-line", '[data-id="Подсказка"]');
    await play(page, ...(await server.solution(id)));
    await checkInView(page, ".answered .verdict", ".primary");
  }
});

for (const [game, moves, refused] of [
  ["shogi", ["7g7f", "3c3d"], "2g2e"],
  ["chess-battle", ["f3f5", "g10g8"], "c3c8"],
]) {
  serverTest(`on a phone, a game of ${game} shows both clocks with every prompt`, async ({ server, visit }) => {
    const players = [{ kind: "human" }, { kind: "friend" }];
    const clock = { main: 3_600_000, byoyomi: 30_000, increment: 0 };
    const { token } = await server.call("newTable", { variant: game, players, clock });
    const host = await visit(`#/game/${token}`, RUSSIAN_PHONE);
    const clocks = [".above .clock", ".below .clock"];
    await checkInView(host, ...clocks, ".dock input");
    const friend = await visit(await host.locator(".dock input").inputValue(), RUSSIAN_PHONE);
    await checkInView(friend, ...clocks, ".primary");
    await friend.locator(".primary").click();
    await play(host, moves[0]);
    await play(friend, moves[1]);
    await Promise.all([host, friend].map(holdMessages));

    await friend.locator('[data-id="Ничья"]').click();
    await place(host, refused.slice(0, 2)).tap();
    await checkInView(host, ...clocks, ".offer button", ".piece-line strong");
    await place(host, refused.slice(2)).tap();
    await checkInView(host, ...clocks, ".offer button", ".refusal");
    await host.locator(".offer button:not(.primary)").click();
    await checkInView(friend, ...clocks, ".toast");
    await friend.locator('[data-id="Сдаться"]').click();
    await friend.locator("dialog .primary").click();
    await checkInView(host, ...clocks, ".headline", ".afterwards > *");
  });
}

serverTest(
  "on a phone, the first screen, the study and the editor show their tools with the board",
  async ({ visit }) => {
    const page = await visit("#/learn", RUSSIAN_PHONE);
    for (const [game, board] of [
      ["shogi", ".wooden"],
      ["chess-battle", ".checkered"],
    ]) {
      await go(page, `#/?variant=${game}`);
      await checkInView(page, `.home ${board}`, "button.primary");
      await go(page, at("editor", game, "startpos"));
      await checkInView(page, `.editor ${board}`, ".palette button");
      await go(page, at("study", game, "startpos"));
      await checkInView(page, `.study ${board}`, ".stepper button");
    }
    await go(page, at("study", "shakhboi", BREAKTHROUGH));
    await page.locator(`[data-position="${BREAKTHROUGH}"]`).waitFor();
    await play(page, "d11d12");
    await checkInView(page, ".question button", ".stepper button");
  },
);
