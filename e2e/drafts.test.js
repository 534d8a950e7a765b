// Work in Study is never lost without a word.

import assert from "node:assert/strict";

import {
  KIF,
  at,
  browserTest,
  checkAccessibility,
  download,
  follow,
  listed,
  play,
  press,
  sees,
  upload,
} from "./support/index.js";

const comment = (page) => page.getByRole("textbox", { name: "Comment" });
const confirm = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
const isSaved = (page) => page.locator(".unsaved:empty").waitFor({ state: "attached" });
const goTo = (page, hash) => page.evaluate((address) => (location.hash = address), hash);

async function gamesIn(page) {
  await follow(page, "Library");
  await page.locator(".library").waitFor();
  return page.locator(".games li").count();
}

browserTest("a game is saved once, and never over another tab's changes or a deletion", async ({ visit }) => {
  const first = await visit("#/study");
  await press(first, "Open");
  await upload(first, "Choose a file", KIF);
  await sees(first, "先手の表", "h1");
  await first.getByRole("button", { name: "Save", exact: true }).dblclick();
  await sees(first, "Saved in the library", "#toasts");

  const second = await visit("#/study", { beside: first });
  await press(second, "Open");
  await upload(second, "Choose a file", KIF);
  await sees(second, "先手の表", "h1");
  await comment(second).fill("second tab");
  await comment(first).fill("first tab");
  await sees(first, "Unsaved", ".unsaved");
  await press(first, "Save");
  await isSaved(first);
  await press(second, "Save");
  await sees(second, "has changed in the library", "dialog");
  await checkAccessibility(second);
  await confirm(second, "Save a copy");
  await isSaved(second);

  assert.equal(await gamesIn(first), 2);
  assert.equal(await first.locator(".drafts li").count(), 0);
  await first.locator(".games li").first().getByRole("button", { name: "Delete" }).click();
  await confirm(first, "Delete");
  await first.locator(".games li:only-child a", { hasText: "variations.kif" }).click();
  await sees(first, "first tab", ".comment");
  await press(second, "Save");
  await sees(second, "has been deleted from the library", "dialog");
  await confirm(second, "Save a copy");
  await sees(second, "Saved in the library", "#toasts");
  assert.equal(await gamesIn(second), 2);
});

browserTest("unsaved changes outlive Back, nine other studies and their tab, until discarded", async ({ visit }) => {
  const page = await visit("#/library");
  await upload(page, "Import games", KIF);
  await follow(page, "先手の表");
  await comment(page).fill("first thought");
  await page.goBack();
  await page.locator(".games a").click();
  await sees(page, "first thought", ".comment");
  for (let file = 1; file <= 9; file++) {
    await goTo(page, at("study", "shogi", `startpos moves ${file}g${file}f`));
    await page.locator(`[data-move="${file}g${file}f"]`).waitFor();
  }
  await play(page, "3c3d");
  await listed(page, 2);
  const next = await visit("#/", { beside: page });
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);

  assert.equal(await gamesIn(next), 1);
  assert.equal(await next.locator(".drafts li").count(), 2);
  await checkAccessibility(next);
  await next.locator(".drafts a").first().click();
  await listed(next, 2);
  await next.goBack();
  await next.locator(".games a").click();
  await sees(next, "first thought", ".comment");
  await press(next, "Discard changes");
  await confirm(next, "Discard changes");
  await next.getByText("first thought").waitFor({ state: "detached" });
  await isSaved(next);
  await gamesIn(next);
  assert.equal(await next.locator(".drafts li").count(), 1);

  await next.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await next.locator(".games a").click();
  await comment(next).fill("no room");
  await sees(next, "no draft", ".unsaved");
  const [question] = await Promise.all([next.waitForEvent("dialog"), next.close({ runBeforeUnload: true })]);
  assert.equal(question.type(), "beforeunload");
  await question.accept();
});

const FULL_RECORD = `備考：一つ目
備考：二つ目
先手：René
手数----指手---------消費時間--
1 ７六歩(77) ( 1:03/00:01:03)
&角道
2 ３四歩(33) ( 0:05/00:00:05)
3 ２六歩(27) ( 0:02/00:01:05)
4 投了
*終局の言葉

変化：3手
3 ２五歩(27)
4 反則勝ち

変化：2手
2 ８四歩(83)
3 中断
`;

browserTest("all that a record holds is shown, and outlives edits and an undone deletion", async ({ visit }) => {
  const page = await visit("#/study", { permissions: ["clipboard-read", "clipboard-write"] });
  await press(page, "Open");
  await upload(page, "Choose a file", { name: "full.kifu", buffer: Buffer.from(FULL_RECORD) });
  const result = /Sente wins · Resignation\s*終局の言葉/;
  for (const shown of [/P-7f\s*1:03\s*角道/, result, /P2g-2e, an illegal move\s*Gote wins/, /P-8d\s*Interrupted/])
    await sees(page, shown, ".moves");
  await page.getByRole("combobox", { name: "Bookmarks" }).selectOption({ label: "角道" });
  await page.locator('[data-move="7g7f"][aria-current]').waitFor();
  const variation = await page.locator(".variations").first().elementHandle();
  await comment(page).pressSequentially("ab");
  await sees(page, /^ab$/, ".comment");
  assert.ok(await variation.evaluate(({ isConnected }) => isConnected), "typing leaves the other moves alone");

  for (const move of ["8c8d", "3c3d"]) {
    await page.locator(`[data-move="${move}"]`).click();
    await press(page, "Make main line");
    await page.locator(`.moves > [data-move="${move}"]`).waitFor();
  }
  await sees(page, "Resignation", ".moves > .ending");
  await page.locator('[data-move="2g2f"]').click();
  await page.getByRole("button", { name: "Delete from here" }).dblclick();
  await listed(page, 2);
  await checkAccessibility(page);
  await press(page, "Undo");
  await sees(page, result, ".moves");

  await press(page, "Players and event");
  await page.getByRole("textbox", { name: "Gote" }).fill("Zoë");
  await page.getByRole("textbox", { name: "Note" }).nth(1).fill("直した");
  await press(page, "Done");
  await press(page, "Export");
  await page.getByRole("combobox", { name: "Record" }).selectOption("kif");
  await download(page, "Download");
  await sees(page, "Shift_JIS lacks", ".losses");
  await press(page, "Copy");
  await sees(page, "Copied", ".toast");
  const text = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(text, /備考：一つ目\s+備考：直した[^]*René[^]*Zoë[^]*4 投了[^]*\*終局の言葉[^]*中断/);
});
