import assert from "node:assert/strict";

import {
  PHONE,
  SHORT_GAME,
  browserTest,
  checkAccessibility,
  checkFits,
  choose,
  placesOf,
  play,
  press,
  ready,
  sees,
} from "./support/index.js";

const focused = (page, selector) => page.evaluate((wanted) => document.activeElement.matches(wanted), selector);

/** Presses `key` until the focus is on `selector`. */
async function pressUntil(page, key, selector) {
  for (let presses = 0; !(await focused(page, selector)); presses++) {
    assert.ok(presses < 60, `${key} never reaches ${selector}`);
    await page.keyboard.press(key);
  }
}

/** Brings the focus to a shogi square or a piece in hand, with sente at the bottom. */
async function reach(page, place) {
  if (place.startsWith("*")) return pressUntil(page, "Tab", `[data-place="${place}"]`);
  await pressUntil(page, "Shift+Tab", '[role="gridcell"]');
  const [file, rank] = await page.evaluate(() => document.activeElement.dataset.place);
  await pressUntil(page, place[0] > file ? "ArrowLeft" : "ArrowRight", `[data-place^="${place[0]}"]`);
  await pressUntil(page, place[1] > rank ? "ArrowDown" : "ArrowUp", `[data-place="${place}"]`);
}

browserTest("a whole game is set up and played by keyboard at phone width, and announced", async ({ visit }) => {
  const page = await visit("#/", PHONE);
  await checkFits(page);
  await pressUntil(page, "Tab", 'input[value="engine"]');
  await page.keyboard.press("ArrowRight");
  await pressUntil(page, "Tab", "button.primary");
  await page.keyboard.press("Enter");
  await page.locator(".game").waitFor();
  await pressUntil(page, "Tab", '[role="gridcell"]');
  for (const move of SHORT_GAME) {
    await ready(page);
    for (const place of await placesOf(page, move)) {
      await reach(page, place);
      await page.keyboard.press("Enter");
    }
    if (!(await focused(page, ".faces button"))) continue;
    await checkAccessibility(page);
    await page.keyboard.press("Enter");
    await sees(page, "Sente's bishop from 8h to 2b, takes the bishop on 2b, becomes horse", "#announcer");
  }
  await sees(page, /Sente's gold dropped on 4a, check\s*Sente wins\s*Checkmate/, "#announcer");
  await checkFits(page);
  await checkAccessibility(page);
});

browserTest("language, theme and pieces are chosen in the settings and kept", async ({ visit }) => {
  const page = await visit("#/study");
  await play(page, "7g7f");
  await sees(page, "7f", ".moves");
  await press(page, "Settings");
  await choose(page, "Dark");
  await choose(page, "Shapes");
  await page.getByRole("radio", { name: "日本語" }).click();
  await sees(page, "設定", "dialog");
  await checkAccessibility(page);
  await page.reload();
  await sees(page, "７六歩", ".moves");
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
  assert.match(await page.locator('[data-place="7f"] img').getAttribute("data-art"), /shapes/);
  await play(page, "3c3e");
  await sees(page, "その駒はそこへ動けません", ".refusal");
  await checkAccessibility(page);
});

browserTest("every screen fits a phone in the language with the longest words", async ({ visit }) => {
  const page = await visit("#/", { ...PHONE, locale: "ru-RU", colorScheme: "dark" });
  for (const [screen, selector] of [
    ["learn", ".opening"],
    ["study", ".study"],
    ["editor", ".editor"],
    ["library", ".library"],
    ["?variant=chushogi", ".home"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), `#/${screen}`);
    await page.locator(selector).waitFor();
    await checkFits(page);
  }
});
