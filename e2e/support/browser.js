// One Chromium for a file of tests, and tabs that fail their test on any error.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** Long enough for a loaded machine. Nothing waits this long unless a test fails. */
const PATIENCE_MS = 60_000;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

/**
 * Each tab would otherwise also start a spare renderer and the address bar's own pages, which costs more than
 * a short test. This list replaces Playwright's, so it repeats those that keep tests steady and offline.
 */
const UNWANTED_FEATURES = [
  "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades,Translate",
  "MediaRouter,LensOverlay,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled",
];

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(executablePath, "no Chromium on the PATH; set CHROMIUM to its program");
  // No name resolves but loopback's, so neither the page nor the browser can reach the network.
  const args = [
    "--disable-background-networking",
    "--disable-gpu",
    `--disable-features=${UNWANTED_FEATURES}`,
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

/**
 * Opens `address` in a browser profile of its own. `page.problems` collects console errors, exceptions and
 * requests to any other origin, and must be empty when the test ends.
 */
export async function open(browser, address, options = DESKTOP) {
  const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = Object.assign(await context.newPage(), { problems: [] });
  const { origin } = new URL(address);
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  page.on("pageerror", (error) => page.problems.push(error.stack));
  page.on("request", (request) => new URL(request.url()).origin !== origin && page.problems.push(request.url()));
  await page.goto(address);
  await page.locator('main[aria-busy="false"]').waitFor();
  return page;
}

/** Fails on any serious or critical finding of axe-core. */
export async function checkAccessibility(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`)),
    [],
  );
}

/** Fails if the page is wider than the screen. */
export async function checkFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
