// What the tests import: `browserTest`, and the things that a user does.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, open } from "./browser.js";
import { ROOT, Server } from "./server.js";

export { PHONE, DESKTOP, checkAccessibility, checkFits } from "./browser.js";
export { ROOT, program } from "./server.js";

let browser;
after(async () => (await browser)?.close());

/**
 * A test with a fresh server. It gets `visit(hash or address, options)`, which opens a new browser.
 * A failure leaves a screenshot of each in test-results/.
 */
export function browserTest(name, body, serverOptions = []) {
  test(name, async (context) => {
    const server = await Server.start(context, ...serverOptions);
    const pages = [];
    const visit = async (where, options) => {
      pages.push(await open(await (browser ??= launch()), new URL(where, server.address).href, options));
      return pages.at(-1);
    };
    try {
      await body({ server, visit });
      assert.deepEqual(
        pages.flatMap((page) => page.problems),
        [],
      );
    } catch (error) {
      for (const [index, page] of pages.entries()) {
        page.problems.forEach((problem) => context.diagnostic(problem));
        await page.screenshot({ path: join(ROOT, "test-results", `${name.replace(/\W+/g, "-")}-${index}.png`) });
      }
      throw error;
    } finally {
      await Promise.all(pages.map((page) => page.context().close()));
    }
  });
}

/** A square, or with `*` before a piece's letter, its place in a hand. */
export const place = (page, name) => page.locator(`[data-place="${name}"]`);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const follow = (page, name) => page.getByRole("link", { name }).click();

export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** Waits until `text` shows inside `selector`. */
export const sees = (page, text, selector = "main") => page.locator(selector, { hasText: text }).first().waitFor();

/** Waits until `piece` stands on `square`, or with null, until nothing does. */
export function stands(page, square, piece) {
  return page.locator(`[data-place="${square}"]${piece ? `[data-piece="${piece}"]` : ":not([data-piece])"}`).waitFor();
}

/** Waits until the board takes a move. */
export const ready = (page) => page.locator(".board[data-ready]").waitFor();

/** Waits until the list has exactly this many moves. */
export const listed = (page, count) => page.locator(`.moves > .move:nth-of-type(${count}):last-of-type`).waitFor();

/** The places that a user chooses to make a move that is given in machine form. */
export async function placesOf(page, move) {
  if (!move.includes("*")) return move.match(/^\d/) ? move.match(/\d+[a-p]/g) : move.match(/[a-p]\d+/g);
  const [kind, square] = move.split("*");
  return [await page.locator(`[data-place="*${kind}" i].movable`).getAttribute("data-place"), square];
}

/** Makes each move by clicks, or tries to. */
export async function play(page, ...moves) {
  for (const move of moves) {
    await ready(page);
    for (const name of await placesOf(page, move)) await place(page, name).click();
    const question = page.locator(".faces");
    if (await question.isVisible())
      await question
        .getByRole("button")
        .nth(move.endsWith("+") ? 0 : 1)
        .click();
  }
}

/** Starts a game from the first screen. */
export async function startGame(page, opponent) {
  await choose(page, opponent);
  await press(page, "Start the game");
  await page.locator(".game").waitFor();
}

/** The address of a screen that shows a position. */
export const at = (screen, variant, position) => `#/${screen}?${new URLSearchParams({ variant, position })}`;

/** From the start: a capture that promotes, and mate by a drop. */
export const SHORT_GAME = "7g7f 3c3d 8h2b+ 4a3b 2b3b 8b5b 1g1f 7a6b G*4a".split(" ");
