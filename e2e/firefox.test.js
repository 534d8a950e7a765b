// The site in Firefox, whose workers and storage are not Chromium's. Playwright needs a Firefox of its own
// making, so Puppeteer drives this one.

import assert from "node:assert/strict";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { DESKTOP, PATIENCE_MS, findProgram } from "./support/browser.js";
import { KIF, Server } from "./support/index.js";
import { ROOT } from "./support/server.js";
import { Site } from "./support/site.js";

class User {
  constructor(page) {
    this.page = page;
  }

  finds = (selector) => this.page.waitForSelector(selector);

  clicks = (selector) => this.page.locator(selector).click();

  sees(text, selector) {
    const shows = (wanted, where) =>
      [...document.querySelectorAll(where)].some((one) => one.textContent.includes(wanted));
    return this.page.waitForFunction(shows, {}, text, selector);
  }

  listed = (count) => this.finds(`.moves > .move:nth-of-type(${count}):last-of-type`);

  /** Makes or tries a shogi move of the first player that does not promote. */
  async plays(move) {
    await this.finds(".board[data-ready]");
    const places = move.includes("*") ? [`*${move[0]}`, move.slice(2)] : move.match(/\d[a-i]/g);
    for (const place of places) await this.clicks(`[data-place="${place}"]`);
  }

  async takes({ steps }) {
    for (const [index, step] of steps.entries()) {
      await this.sees(step.text.en, `[data-step="${index}"]`);
      if (step.accept || step.refuse) await this.plays((step.accept ?? step.refuse.moves)[0]);
      if (step.refuse) await this.finds(".refusal");
      if ((step.done || !step.accept) && index < steps.length - 1) await this.clicks('button[data-id="Next"]');
    }
    await this.sees("Next:", "a");
  }
}

test("site: a game, a lesson and an import are made in Firefox, and kept", async (context) => {
  const site = await Site.start(context);
  const lesson = await (await Server.start(context)).lesson("shogi", "banned-drops");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
    defaultViewport: DESKTOP.viewport,
    timeout: PATIENCE_MS,
    // With no names to look up, the browser cannot reach the network.
    extraPrefsFirefox: { "network.dns.disabled": true, "intl.accept_languages": "en" },
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const [user, problems] = [new User(page), []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));

  try {
    await page.goto(site.address);
    await user.plays("7g7f");
    await user.listed(2);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.kill();
    await page.reload();
    await user.plays("2g2f");
    await user.listed(4);

    await user.clicks('nav [data-id="learn"]');
    await user.clicks(`a.tile[href$="/${lesson.id}"]`);
    await user.takes(lesson);

    await user.clicks('nav [data-id="library"]');
    await (await user.finds('[data-id="Import games"] + input')).uploadFile(KIF);
    await user.sees("Imported 1 game", "#toasts");
    await page.reload();
    await user.clicks(".games li:first-child a");
    await user.sees("先手の表", "h1");
    await user.clicks(".analysis .toggle input");
    await user.finds(".line:enabled");
    await user.clicks('[data-move="7g7f"]');
    await user.finds('[data-place="7f"][data-piece="P"]');
    await user.finds(".line:enabled");

    await user.clicks('nav [data-id="learn"]');
    await user.sees(lesson.title.en, ".tile:has(.finished)");
    assert.equal(await page.$(".banner"), null);
    assert.deepEqual(problems, []);
  } catch (error) {
    problems.forEach((problem) => context.diagnostic(problem));
    await mkdir(join(ROOT, "test-results"), { recursive: true });
    await page.screenshot({ path: join(ROOT, "test-results", "firefox.png") });
    throw error;
  }
});
