// The coach: all of a player's games reviewed, their charts, and the drills.

import assert from "node:assert/strict";

import {
  PHONE,
  browserTest,
  checkAccessibility,
  checkFits,
  choose,
  follow,
  play,
  press,
  sees,
  stands,
  upload,
} from "./support/index.js";

/** In each game the first player misses a mate in 1, which the shortest search finds. */
const GAMES = [
  {
    variant: "shogi",
    position: "4k4/9/4P4/9/9/9/9/9/4K4 b Gr 1",
    played: "5i5h",
    moved: ["5h", "K"],
    poor: "5i4h",
    mate: "G*5b",
  },
  {
    variant: "chess-battle",
    position: "**1h6**/**8**/2T9/12/4M7/6G5/12/12/2M9/8S3/**4H3**/**3S4** r 0 1",
    played: "i3i4",
    moved: ["i4", "S"],
    poor: "f1f2",
    mate: "g7h8",
  },
];

const record = ({ variant, position, played }, number) =>
  `[Variant "${variant}"]\n[First "Akiko"]\n[Second "Rival ${number}"]\n[Date "2025/0${1 + (number % 3)}/05"]\n` +
  `[Position "${position}"]\n${played} 1/2-1/2\n\n`;

for (const game of GAMES)
  browserTest(
    `twenty games of ${game.variant} are reviewed across a restart, charted and drilled`,
    async ({ host, server, visit }) => {
      const first = await visit("#/library");
      const buffer = Buffer.from(Array.from({ length: 20 }, (_, number) => record(game, number)).join(""));
      await upload(first, "Import games", { name: "club.pgn", buffer });
      await sees(first, "Rival 19", ".games");
      await follow(first, "Coach");
      await first.getByRole("checkbox", { name: "Akiko" }).check();
      await sees(first, "0 of 20 games reviewed");
      await choose(first, "10 s");
      await press(first, "Review all my games");

      // The queue gives way to a study, which holds it midway however fast the machine is.
      await first.evaluate(async () => {
        while (document.querySelector(".queue-status").textContent.startsWith("0 of 20"))
          await new Promise(requestAnimationFrame);
        location.hash = "#/study";
      });
      await first.locator(".board").waitFor();
      const second = await visit("#/coach", { beside: first });
      await sees(second, /^([1-9]|1\d) of 20 games reviewed. The review waits/, ".queue-status");
      assert.deepEqual(
        [first, second].flatMap((page) => page.problems),
        [],
      );
      await second.close();
      await first.close();
      if (host === server) await server.kill().then(() => server.run());

      const page = await visit("#/coach", { beside: first });
      await sees(page, "20 of 20 games reviewed. New games");
      await sees(page, "50%", '[data-chart="sides"] strong');
      await sees(page, "7 games", '[data-chart="months"] .few');
      assert.equal(await page.locator('[data-chart="months"] strong').allTextContents().then(String), ",,");
      await page.setViewportSize(PHONE.viewport);
      await checkFits(page);
      await checkAccessibility(page);
      await sees(page, "Mate missed", ".advice");
      await page.locator('.advice a[href*="#/lesson/"]').click();
      await page.locator("[data-step] .board").waitFor();
      await page.goBack();
      await page.locator('.advice a[href*="theme=mate"]').click();
      await sees(page, /^Mate in \d/, "h1");
      await page.goBack();
      await follow(page, /Mate missed\s*20×\s*20 games/);
      await follow(page, "Rival 7");
      await stands(page, ...game.moved);
      await sees(page, "It misses a mate in 1.");

      await follow(page, "Play");
      await follow(page, "1 drill is due");
      await sees(page, "Find a better move");
      await play(page, game.poor);
      await sees(page, "It misses a mate in 1.", ".verdict.wrong");
      await play(page, game.mate);
      await sees(page, "comes back in 1 day.", ".verdict.right");
      await press(page, "Next drill");
      await sees(page, "The next drill is due in 1 day.");

      await page.clock.setFixedTime(Date.now() + 26 * 3_600_000);
      await page.reload();
      await play(page, game.mate);
      await sees(page, /comes back in \d days/, ".verdict.right");
    },
  );
