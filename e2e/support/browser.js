// Chromium, and tabs that fail their test on any error.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** Long enough for a loaded machine. Nothing waits this long unless a test fails. */
export const PATIENCE_MS = 60_000;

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

/** The program in the environment variable, or else the first of `names` on the PATH. */
export function findProgram(variable, names) {
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  assert.ok(path, `no ${names[0]} on the PATH; set ${variable} to its program`);
  return path;
}

const WHOLE_CHROMIUM = ["chromium", "chromium-browser", "google-chrome"];

function chromiumOptions(programs) {
  // No name resolves but to loopback, so neither the page nor the browser can reach the network.
  const args = [
    "--disable-background-networking",
    "--disable-gpu",
    `--disable-features=${UNWANTED_FEATURES}`,
    "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return { executablePath: findProgram("CHROMIUM", programs), args };
}

/** The shell is the same engine without the browser around it, and takes a fifth less time. */
export const launch = () => chromium.launch(chromiumOptions(["chromium-headless-shell", ...WHOLE_CHROMIUM]));

/**
 * Opens `address` in a browser profile of its own, or in that of the page `beside`. A `persistent` profile is on
 * disk, as a user's is. `page.problems` collects console errors, exceptions and requests to any other origin,
 * and must be empty when the test ends.
 */
export async function open(browser, address, { beside, persistent, waits = true, ...options } = {}) {
  const settings = { locale: "en-GB", reducedMotion: "reduce", ...DESKTOP, ...options };
  const context =
    beside?.context() ??
    (await (persistent
      ? chromium.launchPersistentContext("", { ...chromiumOptions(WHOLE_CHROMIUM), ...settings })
      : browser.newContext(settings)));
  context.setDefaultTimeout(PATIENCE_MS);
  const page = Object.assign(await context.newPage(), { problems: [] });
  const { origin } = new URL(address);
  const note = (problem) => page.problems.push(problem);
  page.on("console", (message) => message.type() === "error" && note(message.text()));
  page.on("pageerror", (error) => note(error.stack));
  page.on("request", (request) => new URL(request.url()).origin !== origin && note(request.url()));
  await page.goto(address);
  if (waits) await page.locator('main[aria-busy="false"]').waitFor();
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
