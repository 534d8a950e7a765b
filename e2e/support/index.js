// What the tests import: the kinds of test, and the things that a user does.

import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { ROOT } from "./server.js";

export { PHONE, DESKTOP, checkAccessibility, checkFits } from "./browser.js";
export { Server, program } from "./server.js";
export { browserTest, serverTest, siteTest } from "./tests.js";

export const KIF = join(ROOT, "e2e", "fixtures", "variations.kif");

/** The first variant file of the manual, Long Guns. */
export async function houseRule() {
  const manual = await readFile(join(ROOT, "docs", "variants.md"), "utf8");
  return Buffer.from(/```toml\n(.*?)```/s.exec(manual)[1]);
}

/** A square, or with `*` before a piece's letter, its place in a hand. */
export const place = (page, name) => page.locator(`[data-place="${name}"]`);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** A toast has a button of the same name, for as long as it happens to show. */
export const closeDialog = (page) => page.getByRole("dialog").getByTitle("Close", { exact: true }).click();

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

/** The moves that a step asks of the learner. */
export function askedMoves({ accept, then = [], follow, refuse }) {
  if (follow) return follow.split(" ").filter((_, ply) => ply % 2 === 0);
  return [accept ?? refuse?.moves, ...then.map((turn) => turn.accept)].flatMap((moves) => moves?.[0] ?? []);
}

/** Mates in a solved ending of Chess-Battle, with the moves that `server` gives. */
export async function winEnding(page, server) {
  for (let plies; plies !== 1;) {
    await ready(page);
    const position = await page.locator(".board").getAttribute("data-position");
    const best = await server.call("perfectPlay", { variant: "chess-battle", position });
    await play(page, best.move.move);
    plies = best.plies;
  }
}

/** Does what each step of a lesson asks. An ending needs a `server` that knows the moves. */
export async function takeLesson(page, { steps }, server) {
  for (const [index, step] of steps.entries()) {
    await sees(page, step.text.en, `[data-step="${index}"]`);
    await (step.ending ? winEnding(page, server) : play(page, ...askedMoves(step)));
    if (step.refuse) await page.locator(".refusal").waitFor();
    const waits = step.done || !(step.accept || step.follow);
    if (waits && index < steps.length - 1) await press(page, "Next");
  }
  await page.getByRole("link", { name: /^(Next:|Play a game)/ }).waitFor();
}

/** Gives a file, by its path or as `{name, buffer}`, to the button that asks for one. */
export async function upload(page, label, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, label)]);
  await chooser.setFiles(file.buffer ? { mimeType: "application/octet-stream", ...file } : file);
}

/** The file that a button saves, as `{name, buffer}`. */
export async function download(page, label) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return { name: saved.suggestedFilename(), buffer: await readFile(await saved.path()) };
}

export const movesIn = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.move));

/** The address of a screen that shows a position. */
export const at = (screen, variant, position) => `#/${screen}?${new URLSearchParams({ variant, position })}`;

/** From the start: a capture that promotes, and mate by a drop. */
export const SHORT_GAME = "7g7f 3c3d 8h2b+ 4a3b 2b3b 8b5b 1g1f 7a6b G*4a".split(" ");
