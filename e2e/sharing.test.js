// Links that hold their content.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";

import {
  KIF,
  browserTest,
  checkAccessibility,
  houseRule,
  movesIn,
  play,
  press,
  sees,
  serverTest,
  siteTest,
  stands,
  upload,
} from "./support/index.js";

const GAME_LINK = "Link with all moves and comments";

async function linkOf(page, name) {
  await press(page, "Export");
  return page.getByRole("textbox", { name }).inputValue();
}

/** Opens the fixture, goes into a variation, and gives the link to all that. */
async function shareFixture(page) {
  await press(page, "Open");
  await upload(page, "Choose a file", KIF);
  await sees(page, "先手の表", "h1");
  await page.locator('[data-move="7i6h"]').click();
  await stands(page, "6h", "S");
  await press(page, "Flip board");
  return linkOf(page, GAME_LINK);
}

async function checkFixture(page) {
  await sees(page, "先手の表 – 後手のソ", "h1");
  await sees(page, "角道を開ける <b>太字ではない</b>", ".comment");
  assert.deepEqual(await movesIn(page, ".moves > .move"), ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]);
  assert.deepEqual(await movesIn(page, ".variation .move"), ["8c8d", "7i6h", "2g2f"]);
  await stands(page, "6h", "S");
  await page.locator('.board[data-bottom="second"]').waitFor();
}

browserTest("a link carries a game with its variations and comments to another browser", async ({ visit }) => {
  const other = await visit(await shareFixture(await visit("#/study")));
  await checkFixture(other);
  await other.reload();
  await checkFixture(other);
});

serverTest(
  "a guest opens a link, and gets neither the library nor the engine by it",
  async ({ server, visit }) => {
    const owner = await visit(server.address);
    await owner.getByRole("link", { name: "Study" }).click();
    const guest = await visit(await shareFixture(owner));
    await checkFixture(guest);
    await play(guest, "8d8e");
    await guest.locator('[data-move="8d8e"][aria-current]').waitFor();
    await checkAccessibility(guest);
    assert.deepEqual(await guest.getByRole("tab").allInnerTexts(), ["Comment"]);
    assert.equal(await guest.getByRole("switch", { name: "Engine" }).count(), 0);
    assert.equal(await guest.getByRole("button", { name: "Save" }).count(), 0);
    await stands(await visit(await linkOf(guest, "Link to this position")), "8e", "p");
    assert.equal((await server.call("games")).error.code, "forbidden");
  },
  ["--host", "127.0.0.1"],
);

siteTest("a server's link, pasted into the site, brings a variant file's rules with it", async ({ server, visit }) => {
  const author = await visit(`${server.address}#/`);
  await author.getByText("Your own rules").click();
  await upload(author, "Open a variant file", { name: "long-guns.toml", buffer: await houseRule() });
  await stands(author, "g1", "H");
  await author.getByRole("link", { name: "Study" }).click();
  await author.locator(".study").waitFor();
  await play(author, "d3d4");
  await stands(author, "d4", "S");
  const link = await linkOf(author, "Link to this position");

  const reader = await visit("#/study");
  await press(reader, "Open");
  await reader.getByRole("dialog").getByRole("textbox").fill(link);
  await reader.getByRole("dialog").locator("button.primary").click();
  await sees(reader, "Long Guns", "h1");
  await stands(reader, "d4", "S");
});

browserTest("a study that is too large for a link says so, and so does a link that was cut", async ({ visit }) => {
  const page = await visit("#/study");
  await page.getByRole("textbox", { name: "Comment" }).fill(randomBytes(30_000).toString("base64"));
  const link = await linkOf(page, "Link to this position");
  await sees(page, "This is too much for a link", "dialog");
  await page.goto(link.replace(/.{4}\?.*/, ""));
  await sees(page, "It was cut short");
});
