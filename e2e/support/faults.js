// Makes the page's requests fail, one at a time.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { PATIENCE_MS } from "./browser.js";

/** A request either never arrives, or is refused. The page's words for each follow. */
const [LOST, REFUSED] = ["lost", "refused"];
const REFUSAL = { code: "storage", message: "the disk is full" };
const COMPLAINT = "does not answer|could not be read or written|the disk is full";

/** The first screen's drills, the review's queue, and a study's threats of mate. */
const IN_THE_BACKGROUND = /^(coach|nextTask|threat)\b/;

/** Runs in the page. It stands in for `fetch`, since a browser would log a real failure as an error. */
function intercept(refusal) {
  const { fetch } = window;
  window.requestsUnderWay = 0;
  window.fetch = async (address, options) => {
    window.requestsUnderWay++;
    try {
      const fate = await window.fateOf(String(address), typeof options?.body === "string" ? options.body : "");
      if (fate === "lost") throw new TypeError("Failed to fetch");
      if (fate === "refused") return Response.json({ error: refusal }, { status: 500 });
      const response = await fetch(address, options);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      window.requestsUnderWay--;
    }
  };
}

/** Runs in the page: whether a complaint is in view that was not there when this last ran. */
function newComplaint(pattern) {
  const seen = (window.complaintsSeen ??= new WeakSet());
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let found = false;
  for (let text; (text = walker.nextNode());) {
    if (seen.has(text) || !new RegExp(pattern, "i").test(text.data) || !text.parentElement.checkVisibility()) continue;
    seen.add(text);
    found = true;
  }
  return found;
}

async function until(condition, failure) {
  for (const start = Date.now(); !(await condition()); await sleep(15))
    assert.ok(Date.now() - start < PATIENCE_MS, failure);
}

export class Saboteur {
  /** The names of the calls that have been made to fail. */
  covered = new Set();
  /** Decides a request's fate, while a step is under way. */
  #judge;
  #page;

  static async start(page) {
    const saboteur = new Saboteur();
    saboteur.#page = page;
    const nameOf = (address) => /call\/(\w+)/.exec(address)?.[1] ?? "lessons";
    await page.exposeFunction("fateOf", (address, body) => saboteur.#judge?.(nameOf(address), body));
    await page.addInitScript(intercept, REFUSAL);
    await page.reload();
    await page.locator('main[aria-busy="false"]').waitFor();
    return saboteur;
  }

  /**
   * Does `act`, and fails each request that it leads to, one in each round. Every failure must be told, and then
   * Try again, or else `act` once more, must lead on to `success`: a locator, or a condition.
   * - `claim` names the call on which success depends. It must not show while that fails, and later calls are spared.
   * - `quiet` matches requests, by name and arguments, that the page may do without or repeats by itself.
   * - `spared` matches those that are left alone.
   */
  async step(what, act, success, { claim, quiet = IN_THE_BACKGROUND, spared = /^art/ } = {}) {
    const page = this.#page;
    const succeeded = typeof success === "function" ? success : () => success.first().isVisible();
    const idle = () => page.evaluate(() => window.requestsUnderWay === 0).catch(() => false);
    const fates = new Map();
    let [failed, claimed] = [undefined, false];
    await until(idle, `${what}: earlier requests never end`);
    this.#judge = (name, body) => {
      // A call's first request meets both kinds of failure. To save time, its others meet one.
      if (!fates.has(name + body)) fates.set(name + body, this.covered.has(name) ? [REFUSED] : [REFUSED, LOST]);
      const fate = failed || claimed || spared.test(name + body) ? undefined : fates.get(name + body).pop();
      claimed ||= name === claim && !fate && !failed;
      if (fate) this.covered.add(name);
      if (fate && !quiet.test(name + body)) failed = name;
      return fate;
    };
    for (let next = act; ;) {
      await page.evaluate(newComplaint, COMPLAINT);
      failed = undefined;
      await next();
      await until(async () => failed || ((await succeeded()) && (await idle())), `${what}: the screen is stuck`);
      if (!failed) break;
      await until(
        () => page.evaluate(newComplaint, COMPLAINT).catch(() => false),
        `${what}: \`${failed}\` fails unseen`,
      );
      await until(idle, `${what}: requests never end`);
      if (failed === claim) assert.ok(!(await succeeded()), `${what}: success shows although \`${claim}\` failed`);
      const again = page.getByRole("button", { name: "Try again", exact: true });
      next = (await again.isVisible()) ? () => again.click() : act;
    }
    this.#judge = undefined;
    assert.ok(fates.size > 0 && (!claim || claimed), `${what}: no such request was made`);
  }
}
