// What a key typed in a comment, and a step through the moves, cost in a large record beside a short game.
// Usage: node benchmarks/page/study.js [RECORD]
// Each figure runs from the key to the frame that shows its effect. Frames are not held to the screen's rate.

/* global document, window, addEventListener, requestAnimationFrame, MutationObserver */

import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";

import { chromium } from "playwright-core";

import { findProgram, open } from "../../e2e/support/browser.js";
import { ROOT, Server } from "../../e2e/support/server.js";

const DATA = process.env.GUNBAI_DATA ?? join(ROOT, "..", "shared", "data");
const LARGE = process.argv[2] ?? join(DATA, "records", "kifu-notebook", "joseki.jkf");
const ROUNDS = 5;
const PLIES = 20;
const SHORT_GAME =
  "startpos moves 7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 5g5f 7b8b 4i5h 7a7b 9g9f 9c9d 3g3f 4a5b 2f2e 2b3c";

/** Runs in the page: notes for each key how long it takes until it is drawn, and for a step, on the board too. */
function timeKeys() {
  const board = document.querySelector(".board");
  const moved = () =>
    new Promise((resolve) => {
      const before = board.dataset.position;
      const observer = new MutationObserver(() => board.dataset.position !== before && resolve(observer.disconnect()));
      observer.observe(board, { attributeFilter: ["data-position"] });
    });
  const time = async ({ key, timeStamp }) => {
    if (key === "ArrowRight") await moved();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - timeStamp;
  };
  addEventListener("keydown", (event) => (window.lastKey = time(event)), { capture: true });
}

async function openStudy(browser, server, file) {
  const page = await open(browser, `${server.origin}/#/study`);
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await page.locator("dialog input[type=file]").setInputFiles({ mimeType: "text/plain", ...file });
  await page.locator(".moves > .move").first().waitFor();
  await page.evaluate(timeKeys);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  return Object.assign(page, { busy });
}

/** What `key` takes on average: by the clock, and of the time of the page's thread. */
async function cost(page, key) {
  const before = await page.busy();
  let sum = 0;
  for (let count = 0; count < PLIES; count++) {
    await page.keyboard.press(key);
    sum += await page.evaluate(() => window.lastKey);
  }
  return [sum / PLIES, ((await page.busy()) - before) / PLIES];
}

async function round(page) {
  await page.locator(".stepper button").first().click();
  await page.locator(".move[aria-current]").waitFor({ state: "detached" });
  const step = await cost(page, "ArrowRight");
  await page.locator(".notes textarea").focus();
  const key = await cost(page, "a");
  // The draft is stored once the typing pauses, which must not fall into the next round.
  await page.waitForTimeout(2000);
  return [...key, ...step];
}

const endings = [];
const server = await Server.start({ after: (ending) => endings.push(ending) });
const browser = await chromium.launch({
  executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-frame-rate-limit", "--disable-gpu-vsync", "--disable-gpu", "--disable-background-networking"],
});
try {
  const pages = [
    await openStudy(browser, server, { name: "short.usi", buffer: Buffer.from(SHORT_GAME) }),
    await openStudy(browser, server, { name: basename(LARGE), buffer: await readFile(LARGE) }),
  ];
  const results = [[], []];
  for (let count = 0; count < ROUNDS; count++)
    for (const [index, page] of pages.entries()) results[index].push(await round(page));
  const sizes = await Promise.all(pages.map((page) => page.locator(".move").count()));
  console.log(`Milliseconds, the median of ${ROUNDS} rounds of ${PLIES} keys\n`);
  console.log(`| | ${sizes[0]} moves | ${sizes[1]} moves | Ratio |\n|---|---|---|---|`);
  for (const [row, label] of ["A key in a comment", "Its processor time", "A step", "Its processor time"].entries()) {
    const [short, large] = results.map((all) => all.map((each) => each[row]).sort((a, b) => a - b)[ROUNDS >> 1]);
    console.log(`| ${label} | ${short.toFixed(1)} | ${large.toFixed(1)} | ${(large / short).toFixed(2)} |`);
  }
} finally {
  await browser.close();
  for (const ending of endings) await ending();
}
