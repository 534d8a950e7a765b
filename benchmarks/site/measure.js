// Measures the static site in Chromium: its search beside the native one, its first board, and its size.
// Usage: node benchmarks/site/measure.js [depth]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { launch } from "../../e2e/support/browser.js";
import { program } from "../../e2e/support/server.js";
import { Site } from "../../e2e/support/site.js";

const DEPTH = Number(process.argv[2] ?? 15);
const ROUNDS = 5;
const BYTES_A_MS = 10e6 / 8 / 1000;
const ROUND_TRIP_MS = 40;
const PACKET_BYTES = 16 * 1024;
const HEADER_BYTES = 200;
/** A timer fires a little late, which must not slow the line. */
const TIMER_SLACK_MS = 3;

/** A worker that searches as the site's own do, listening for a stop. */
const BENCH_WORKER = `
import { compile, load } from "./files.js";
import init, { bench, installNetwork } from "./gunbai.js";
import { stopSignal } from "./signal.js";
onmessage = async ({ data: { depth, signal } }) => {
  await init({ module_or_path: compile() });
  installNetwork(await load("shogi.nnue"));
  postMessage(Array.from(bench("shogi", depth, stopSignal(signal))));
};`;

/** @type {(values: number[], digits?: number) => string} */
function spread(values, digits = 0) {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(digits));
  return `${sorted[Math.floor(sorted.length / 2)]} (${sorted[0]} to ${sorted.at(-1)})`;
}

/** @returns {{nodes: number, speed: number}} */
function searchNatively() {
  const printed = execFileSync(program("gunbai"), ["bench", "--depth", String(DEPTH)], { encoding: "utf8" });
  const figure = (/** @type {string} */ name) => Number(new RegExp(`^${name}: (\\d+)$`, "m").exec(printed)[1]);
  return { nodes: figure("nodes"), speed: figure("nodes a second") };
}

/** @type {(browser: import("playwright-core").Browser, site: Site) => Promise<{nodes: number, speed: number}>} */
async function searchInBrowser(browser, site) {
  const script = `${site.version}/workers/bench.js`;
  site.files.set(script, BENCH_WORKER).set("bench.html", "<!doctype html><link rel=icon href=data:,>");
  const page = await browser.newPage();
  await page.goto(`${site.address}bench.html`);
  const [nodes, seconds] = await page.evaluate(
    ([address, depth]) =>
      new Promise((resolve, reject) => {
        const worker = new Worker(address, { type: "module" });
        Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject });
        worker.postMessage({ depth, signal: URL.createObjectURL(new Blob(["go on"])) });
      }),
    [script, DEPTH],
  );
  await page.close();
  return { nodes, speed: nodes / seconds };
}

/**
 * Makes all of the file server's answers share one slow line. Chromium's own throttling leaves workers out.
 * @param {Site} site
 */
function throttle(site) {
  let free = 0;
  site.send = async (response, content) => {
    await sleep(ROUND_TRIP_MS);
    for (let start = 0; start < content.length; start += PACKET_BYTES) {
      const packet = content.subarray(start, start + PACKET_BYTES);
      free =
        Math.max(free, performance.now() - TIMER_SLACK_MS) + (packet.length + (start ? 0 : HEADER_BYTES)) / BYTES_A_MS;
      await sleep(free - performance.now());
      response.write(packet);
    }
    response.end();
  };
}

/**
 * The seconds from asking for the address, with an empty profile, until the board takes a move and shows every piece.
 * @type {(browser: import("playwright-core").Browser, site: Site) => Promise<number>}
 */
async function firstBoard(browser, site) {
  const page = await browser.newPage();
  await page.goto(site.address, { waitUntil: "commit" });
  const shown = await page.waitForFunction(
    () =>
      document.querySelector(".board[data-ready]") &&
      [...document.querySelectorAll(".board img")].every((image) => image.naturalWidth > 0) &&
      performance.now(),
  );
  const seconds = (await shown.jsonValue()) / 1000;
  await page.locator('[data-place="7g"]').click();
  await page.locator('[data-place="7f"]').click();
  await page.locator('.moves > [data-move="7g7f"]').waitFor();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.close();
  return seconds;
}

const site = await Site.start({ after() {} });
const browser = await launch();
try {
  const megabytes = (/** @type {(content: Buffer) => Buffer} */ form) =>
    ([...site.files.values()].reduce((sum, content) => sum + form(content).length, 0) / 1e6).toFixed(2);
  console.log(`size: ${megabytes(gzipSync)} MB gzipped, ${megabytes((content) => content)} MB as it is served`);

  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [native, web] = [searchNatively(), await searchInBrowser(browser, site)];
    assert.equal(web.nodes, native.nodes, "the site's search visits other nodes than the native one");
    rounds.push({ nodes: native.nodes, native: native.speed, web: web.speed, ratio: web.speed / native.speed });
  }
  const column = (/** @type {string} */ name) => rounds.map((round) => round[name]);
  console.log(`nodes at depth ${DEPTH}, on both: ${rounds[0].nodes}`);
  console.log(`native nodes a second: ${spread(column("native"))}`);
  console.log(`site's nodes a second: ${spread(column("web"))}`);
  console.log(`site / native: ${spread(column("ratio"), 2)}`);

  throttle(site);
  const waits = [];
  for (let round = 0; round < ROUNDS; round++) waits.push(await firstBoard(browser, site));
  console.log(`first board at 10 Mbit/s and ${ROUND_TRIP_MS} ms, in seconds: ${spread(waits, 2)}`);
} finally {
  await browser.close();
  site.kill();
}
