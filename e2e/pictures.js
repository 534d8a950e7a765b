// Redraws the README's pictures.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { launch, open } from "./support/browser.js";
import { ROOT, Server } from "./support/server.js";

const WINDOW = { viewport: { width: 1200, height: 740 } };
const SHOGI =
  "7g7f 8c8d 2g2f 8d8e 8h7g 3c3d 7i6h 4a3b 6i7h 2b7g+ 6h7g 3a2b 3i3h 7a6b 4g4f 6c6d 3h4g 6b6c 5i6h 5a4b 3g3f 7c7d 2i3g 2b3c 4g5f 6c5d 2f2e 8a7c 3f3e 3d3e 3g4e 3c2b 2e2d 2c2d 2h2d";
const BATTLE =
  "f3f5 g10g8 d3d5 e10e8 h3h5 i10i8 d1e4 i12h9 c3b4 d12f9 g3g4 g11g10 g2g3 j10j9 b4c5 c10c9 c5c6 c9c8 c6c7 h10i9 c7d7 c8b7 d7c7 c12c7";

const cleanUp = [];
const server = await Server.start({ after: (step) => cleanUp.push(step) });
const browser = await launch();

async function save(page, name) {
  await page.waitForFunction(() => [...document.images].every((image) => image.src));
  await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  const output = join(ROOT, "docs", "images", name);
  execFileSync("pngquant", ["--force", "--nofs", "--strip", "--output", output, "-"], {
    input: await page.screenshot(),
  });
}

try {
  const study = await open(
    browser,
    `${server.origin}/#/study?variant=shogi&position=${encodeURIComponent(`startpos moves ${SHOGI}`)}`,
    WINDOW,
  );
  await study.getByRole("switch").check();
  await study.getByText(/^depth \d\d/).waitFor();
  await save(study, "shogi.png");
  await study.close();

  const players = [{ kind: "human" }, { kind: "engine", level: 4 }];
  const { token } = await server.call("newTable", {
    variant: "chess-battle",
    position: `startpos moves ${BATTLE}`,
    players,
  });
  const game = await open(browser, `${server.origin}/#/game/${token}`, WINDOW);
  await game.locator('[data-place="e4"]').click();
  await save(game, "chess-battle.png");
} finally {
  await browser.close();
  for (const step of cleanUp) await step();
}
