import assert from "node:assert/strict";

import {
  at,
  browserTest,
  checkAccessibility,
  download,
  follow,
  play,
  press,
  sees,
  stands,
  upload,
} from "./support/index.js";

const tab = (page, name) => page.getByRole("tab", { name }).click();
const move = (page, text) => page.locator(`.moves [data-move="${text}"]`);
const reviewed = (page) => page.locator('.review[aria-busy="false"] .graph .spot').first().waitFor();
const isSaved = (page) => page.locator(".unsaved:empty").waitFor({ state: "attached" });

/** In each game one move gives a piece away. */
const GAMES = [
  { variant: "shogi", position: "startpos moves 7g7f 3c3d 8h3c+ 2b3c", blunder: "8h3c+", next: "2g2f" },
  {
    variant: "chess-battle",
    position: "**4h3**/**s7**/12/4m7/12/12/12/4G7/12/12/**S5M1**/**4H3** r 0 1 moves e5e6 e9e6",
    blunder: "e5e6",
    next: "c2c3",
  },
];

for (const { variant, position, blunder, next } of GAMES) {
  browserTest(`a review of ${variant} outlives saving, a restart, an edit and an export`, async (tools) => {
    const { host, server, visit } = tools;
    const page = await visit(at("study", variant, position));
    const end = await page.locator(".board").getAttribute("data-position");
    await press(page, "To the start");
    await tab(page, "Review");
    await press(page, "Review the game");
    await reviewed(page);
    await sees(page, "Unsaved", ".unsaved");
    const summary = await page.locator(".tally").innerText();
    await press(page, "Save");
    await isSaved(page);

    await page.goto("about:blank");
    if (host === server) await server.kill().then(() => server.run());
    await page.goto(`${host.address}#/library`);
    await page.locator(".games a").click();
    await reviewed(page);
    assert.equal(await page.locator(".tally").innerText(), summary);
    assert.equal(await page.getByRole("button", { name: "Review the game" }).count(), 0);
    await move(page, blunder).click();
    await page.locator(".arrow.bad").first().waitFor();
    const advice = await page.locator(".advice > p").innerText();
    await press(page, "Show the answer");
    await page.locator(".arrow.good").first().waitFor();

    await press(page, "To the end");
    await page.locator(`.board[data-position="${end}"]`).waitFor();
    await play(page, next);
    await page.getByRole("button", { name: "Review the game" }).waitFor();
    await move(page, blunder).locator(".glyph").waitFor();

    await press(page, "Export");
    const file = await download(page, "Download");
    const other = await visit("#/study");
    await press(other, "Open");
    await upload(other, "Choose a file", file);
    await move(other, blunder).click();
    await sees(other, advice.replace(" This was the turning point.", "").split(" Winning")[0], ".advice");
  });
}

browserTest(
  "a mistake's answer is hidden until it is found or given up, and a threat of mate shows",
  async ({ visit }) => {
    // G*5b mates at once. Instead the gold is given away, and then Gote threatens mate.
    const record = "position sfen 4k4/9/4P4/9/8b/9/p8/9/K8 b Ggr 1 moves G*4b 5a4b";
    const page = await visit("#/library");
    await upload(page, "Import games", { name: "missed.usi", buffer: Buffer.from(record) });
    await follow(page, "missed.usi");
    await tab(page, "Review");
    await press(page, "Review the game");
    await sees(page, "Saved in the library", "#toasts");
    await press(page, "To the end");
    await sees(page, /Gote threatens mate in \d/, ".situation");

    await press(page, "Turning point");
    await sees(page, "It misses a mate in 1.", ".advice");
    const isHidden = async () => {
      assert.doesNotMatch(await page.locator("main").innerText(), /G\*5b/);
      assert.equal(await page.locator(".arrow.good").count(), 0);
    };
    await isHidden();
    await checkAccessibility(page);
    await press(page, "Try this position again");
    await stands(page, "4b", null);
    await play(page, "G*6b");
    await sees(page, "There is a better one");
    await isHidden();
    await checkAccessibility(page);
    await press(page, "Show the answer");
    await sees(page, /Better.*G\*5b/, ".advice");
    await page.locator(".arrow.good").first().waitFor();
    await press(page, "Try this position again");
    await stands(page, "4b", null);
    await play(page, "G*5b");
    await sees(page, "Good move");
    await isSaved(page);
  },
);
