import assert from "node:assert/strict";

import {
  PHONE,
  SHORT_GAME,
  at,
  browserTest,
  checkAccessibility,
  checkFits,
  closeDialog,
  download,
  follow,
  play,
  press,
  sees,
  serverTest,
  stands,
  upload,
} from "./support/index.js";

const COOKED = "9/8k/5BB2/9/4l4/9/9/9/9 b G 1 moves 4c3d+ 1b2a G*2b";
const THREE_PLIES = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";
/** A line of the composer's, a diagram with futile interpositions, a position without a mate, and a game. */
const RECORDS = [
  `position sfen ${THREE_PLIES} moves 1f5b+ 4a5b S*4b`,
  "position sfen 8k/9/6NG1/9/9/9/9/9/R8 b 2g 1",
  "position sfen 4k4/9/9/9/9/9/9/9/9 b P 1",
  `position startpos moves ${SHORT_GAME.join(" ")}`,
];

async function makeSet(page, name, records) {
  await press(page, "New set");
  await page.getByLabel("Name of the set").fill(name);
  await upload(page, "Choose files", { name: "club.usi", buffer: Buffer.from(records.join("\n")) });
  await page.getByRole("button", { name: "Make the set" }).dblclick();
  await sees(page, name, "h1");
}

browserTest("a cooked problem is checked, and the cook shows on the board", async ({ visit }) => {
  const page = await visit(at("study", "shogi", COOKED));
  await page.getByRole("tab", { name: "Mate" }).click();
  await press(page, "Check my line");
  await sees(page, "Unsound", "h2");
  await page.locator(".arrow.bad").first().waitFor();
  await stands(page, "4c", "B");
  await checkAccessibility(page);
  await page.locator('[data-flaw="cook"] [data-move="1b2a"]').first().click();
  await stands(page, "2a", "k");
  await page.locator('.variation [data-move="4c2a"]').waitFor();
  await sees(page, "Unsound", "h2");
});

browserTest("the whole solution grows in the move list, and then checks as sound", async ({ visit }) => {
  const page = await visit(at("study", "shogi", THREE_PLIES));
  await page.getByRole("tab", { name: "Mate" }).click();
  await press(page, "Check my line");
  await sees(page, "First play your solution", ".toast");
  await press(page, "Whole solution");
  await sees(page, "Mate in 3", "h2");
  await sees(page, "Does not mate", ".variation");
  await page.locator(".solver").getByRole("button", { name: "Close" }).click();
  await press(page, "Check my line");
  await sees(page, /^Sound$/, "h2");
});

browserTest("records become a set, which is solved, shared and deleted", async ({ visit }) => {
  const page = await visit("#/learn/shogi", PHONE);
  await makeSet(page, "<b>Club</b>", RECORDS);
  await sees(page, "no mate was found: 1", ".toast");
  await sees(page, "0 of 3");
  await checkFits(page);
  await checkAccessibility(page);

  await follow(page, "No. 1");
  await play(page, "S*5b");
  await sees(page, "Not that one");
  await play(page, "1f5b+", "S*4b");
  await sees(page, "Solved", ".verdict");
  await follow(page, "Next puzzle");
  await sees(page, "No. 2 · Mate in 1", "h1");
  await play(page, "9i1i");
  await sees(page, "Solved", ".verdict");
  await follow(page, "<b>Club</b>");
  await sees(page, "2 of 3");

  await press(page, "Share");
  const [link, file] = [await page.getByRole("textbox").inputValue(), await download(page, "Download")];
  await closeDialog(page);
  await press(page, "Delete the set");
  await page.getByRole("dialog").getByRole("button", { name: "Delete the set" }).click();
  await sees(page, "become a set to solve");

  await page.goto(link);
  await press(page, "Keep this set");
  await page.getByRole("button", { name: "Delete the set" }).waitFor();
  await page.locator("a.crumb").click();
  await press(page, "New set");
  await upload(page, "Choose files", file);
  await press(page, "Make the set");
  await sees(page, "<b>Club</b>", "h1");
  await page.goto(page.url().replace(/#.*/, "#/learn/shogi"));
  await sees(page, "3 problems");
  assert.equal(await page.locator('a[href^="#/set/"]').count(), 1);
});

serverTest("six problems print on one page, and their answers on another", async ({ visit }) => {
  const page = await visit("#/learn/shogi");
  await makeSet(page, "Six", [...RECORDS, ...RECORDS]);
  await press(page, "Print");
  await sees(page, "Answers", "h2");
  assert.equal(await page.locator("figure img").count(), 6);
  await checkAccessibility(page);
  for (const format of ["A4", "Letter"])
    assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 2, format);
});

browserTest("chosen positions of a game become a sheet", async ({ visit }) => {
  const page = await visit(at("study", "shogi", `startpos moves ${SHORT_GAME.join(" ")}`));
  await press(page, "Export");
  await press(page, "Sheet to print");
  await page.getByRole("checkbox", { name: /^8\. / }).check();
  await press(page, "Make the sheet");
  await sees(page, "No. 1 Sente to move", "figcaption");
  await sees(page, "G*4", ".answers");
  await page.reload();
  await sees(page, "No. 2", "figcaption");
});
