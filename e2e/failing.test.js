// Every request of the page fails in turn, on every screen. A game's socket is cut in link.test.js.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { Saboteur } from "./support/faults.js";
import { KIF, at, choose, download, houseRule, play, press, serverTest, upload } from "./support/index.js";

const TYPES = new URL("../crates/gunbai-server/page/js/net/types.d.ts", import.meta.url);
const PROBLEM = "position sfen 3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1 moves 1f5b+ 4a5b S*4b";
const MISSED_MATE =
  '[First "Akiko"]\n[Second "Boris"]\n[Variant "shogi"]\n[Position "4k4/9/4P4/9/9/9/9/9/4K4 b Gr 1"]\n5i5h 1/2-1/2\n';

/** What the scenes are written with. */
function stage(page, saboteur) {
  const shows = (selector, hasText) => page.locator(selector, { hasText });
  const step = saboteur.step.bind(saboteur);
  const turnTo = (hash) =>
    page.evaluate((wanted) => {
      if (location.hash === wanted) dispatchEvent(new Event("hashchange"));
      else location.hash = wanted;
    }, hash);
  const loaded = (selector) => shows(`main[aria-busy="false"] ${selector}`);
  let downloads = 0;
  page.on("download", () => downloads++);
  return {
    page,
    shows,
    step,
    turnTo,
    /** Opens a screen unharmed. The next step must not begin before it shows, or it would fail the screen's requests. */
    async go(hash, selector) {
      await turnTo(hash);
      await loaded(selector).waitFor();
    },
    open: (hash, selector, options) => step(hash, () => turnTo(hash), loaded(selector), options),
    /** Presses a button that asks first, and agrees. */
    async confirm(name) {
      await page.getByRole("button", { name }).first().click();
      await page.locator("dialog .primary").click();
    },
    saves(label, claim) {
      const before = downloads;
      return step(
        label,
        () => press(page, label),
        () => downloads > before,
        { claim },
      );
    },
  };
}

async function playing({ page, shows, step, turnTo, go, open, confirm }) {
  await step("starting", () => page.reload(), shows(".home"));
  const drawn = shows('.place img[data-art^="minishogi"][src]');
  await step("pictures", () => turnTo("#/?variant=minishogi"), drawn, {
    spared: /^(?!art)/,
    quiet: /^art/,
  });
  await step("a first move", () => play(page, "5d5c"), shows(".game"), { claim: "newTable" });
  await go("#/?variant=shogi", ".unfinished a");
  const discarded = shows('main[aria-busy="false"] .home:not(:has(a[href^="#/game/"]))');
  await step("discarding", () => confirm("Discard"), discarded, { claim: "removeTable" });
  await step("Start", () => press(page, "Start the game"), shows(".game"), { claim: "newTable" });

  await open("#/?variant=chess-battle", ".home");
  const file = { name: "long-guns.toml", buffer: await houseRule() };
  const ownRules = async () => {
    await page.keyboard.press("Escape");
    if (!(await shows(".own-rules[open]").isVisible())) await shows(".own-rules summary").click();
  };
  const [add, remove] = [() => upload(page, "Open a variant file", file), () => confirm("Delete: Long Guns")];
  await step("adding rules", () => ownRules().then(add), shows(".home:has(.own-rules a)"), { claim: "addVariant" });
  const removed = shows(".home:not(:has(.own-rules a))");
  await step("removing rules", () => ownRules().then(remove), removed, { claim: "removeVariant" });
}

async function learning({ page, shows, step, go, open, confirm }) {
  await open("#/lesson/shogi/pawn", ".coached");
  await step("a move with a reply", () => play(page, "7g7f"), shows('[data-step="1"]'));
  await step("the last step", () => play(page, "7f7e"), shows(".verdict", "Lesson finished"), {
    claim: "keepProgress",
  });

  await open("#/learn/shogi", ".opening");
  await press(page, "New set");
  await page.getByLabel("Name of the set").fill("Club");
  await page.locator("dialog textarea").fill(PROBLEM);
  await step("making a set", () => press(page, "Make the set"), shows("h1", "Club"), { claim: "keepSet" });
  const { hash } = new URL(page.url());
  await press(page, "Share");
  const link = new URL(await page.getByRole("textbox").inputValue());
  await open(link.hash, ".primary");
  await step("printing", () => press(page, "Print"), shows(".answers"));
  await open(`${hash}/1`, ".coached");
  await step("a hint", () => press(page, "Hint"), shows(".arrow.good"), { claim: "puzzleHint" });
  await step("a right move", () => play(page, "1f5b+"), shows('[data-ready] [data-place="5b"][data-piece="s"]'));
  await step("the mate", () => play(page, "S*4b"), shows(".verdict", "Solved"), { claim: "tryPuzzle" });
  await go(hash, 'button:has-text("Delete the set")');
  await step("deleting a set", () => confirm("Delete the set"), shows(".opening"), { claim: "removeSet" });
}

async function training({ page, shows, step, go, open }) {
  await open("#/lesson/chess-battle/soldier-mate", ".coached");
  await press(page, "Step 2");
  await shows('[data-step="1"] [data-ready]').waitFor();
  await step("a perfect hint", () => press(page, "Hint"), shows(".arrow.good"), { claim: "perfectPlay" });
  await step("perfect defence", () => play(page, "e9d10"), shows(".verdict", "The quickest way"));
  await go("#/lesson/shogi/play-material", 'button:has-text("Play it out")');
  await step("playing it out", () => press(page, "Play it out"), shows(".game"), { claim: "newTable" });

  await open("#/puzzle/shogi?theme=fork", "[data-puzzle]", { spared: /^(art|view|puzzle\b)/ });
  await open("#/puzzle/shogi/shogi-c0e1ff0e8a", '[data-puzzle="shogi-c0e1ff0e8a"]');
  await open("#/run/shogi", ".run");
  await step("starting a run", () => press(page, "Start the run"), shows("[role=timer]"), { claim: "startPuzzleRun" });
  const runOut = () =>
    page.evaluate(() => {
      const { run } = history.state.places;
      history.replaceState({ places: { run: { ...run, deadline: 0 } } }, "");
      dispatchEvent(new Event("hashchange"));
    });
  await step("keeping a run", runOut, shows(".run", "You solved 0"), { claim: "keepRun" });
}

async function studying({ page, shows, step, go, open, saves }) {
  await open(at("editor", "shogi", "startpos"), ".editor");
  const cleared = async () => (await page.getByRole("textbox", { name: "Position" }).inputValue()).startsWith("9/9/");
  await step("editing", () => press(page, "Clear board"), cleared, { claim: "setup" });
  await open(at("study", "shogi", "startpos moves 7g7f"), ".study");
  await step("a move", () => play(page, "3c3d"), shows('[data-ready] [data-place="3d"][data-piece]'));
  await step("stepping", () => press(page, "To the start"), shows('[data-ready] [data-place="7g"][data-piece]'));
  await step("saving", () => press(page, "Save"), shows(".toast", "Saved"), { claim: "saveGame" });
  const explore = () => page.getByRole("tab", { name: "Explorer" }).click();
  await step("exploring", explore, shows(".explorer table"), { claim: "explorer" });
  await press(page, "Export");
  const link = page.getByRole("textbox", { name: "Link to this position" });
  await link.waitFor();
  await saves("Download", "export");
  await saves("SVG", "diagram");
  const { hash } = new URL(await link.inputValue());
  await go("#/editor", ".editor");
  await open(hash, ".study");
  await press(page, "Open");
  await step("opening", () => upload(page, "Choose a file", KIF), shows("h1", "先手の表"), { claim: "openRecord" });
}

async function keeping({ page, shows, step, open, confirm, saves }) {
  const afresh = (act) => () => page.keyboard.press("Escape").then(act);
  await open("#/library", ".library");
  const importing = afresh(() => upload(page, "Import games", KIF));
  await step("importing", importing, shows(".toast", "Imported 1"), { claim: "importGames" });
  await saves("Backup", "backup");
  const backup = await download(page, "Backup");
  const restoring = afresh(() => upload(page, "Restore", backup));
  await step("restoring", restoring, shows(".toast", "Restored"), { claim: "restore" });
  const search = page.getByRole("searchbox").first();
  await step("searching", () => search.fill("のソ"), shows(".games li:only-child"), { claim: "games" });
  const game = await shows(".games a").getAttribute("href");
  const { hash } = new URL(page.url());
  // The end of the line is asked for only to name its openings.
  await open(game, ".study", { quiet: /^threat|^view.*moves/ });
  await open(hash, ".library");
  await step("deleting", () => confirm("Delete"), shows(".library:not(:has(.games a))"), { claim: "removeGame" });
}

async function coaching({ page, shows, step, open }) {
  await upload(page, "Import games", { name: "club.pgn", buffer: Buffer.from(MISSED_MATE) });
  await shows(".toast", "Imported 1").waitFor();
  await open("#/coach", ".coach", { quiet: /^nextTask/ });
  const claim = () => page.getByRole("checkbox", { name: "Akiko" }).click();
  await step("claiming a name", claim, shows(".queue", "0 of 1"), { claim: "claimName" });
  await choose(page, "10 s");
  await step("the review", () => press(page, "Review all my games"), shows('.drills a[href="#/drill"]'), {
    quiet: /^$/,
    spared: /^(coach|insights|variant)\b/,
  });
  await shows(".chart a").first().waitFor();
  await open(await shows(".chart a").first().getAttribute("href"), ".games");
  await open("#/drill", ".coached");
  await step("a drill", () => play(page, "G*5b"), shows(".verdict.right"), { claim: "answerDrill" });
}

serverTest("each request fails in turn, with no false success and no locked screen", async ({ visit }) => {
  const page = await visit("#/");
  const saboteur = await Saboteur.start(page);
  for (const scene of [playing, learning, training, studying, keeping, coaching]) await scene(stage(page, saboteur));

  const [list] = /^export type Calls = .*?^};/ms.exec(await readFile(TYPES, "utf8"));
  const calls = [...list.matchAll(/^ {2}(\w+): /gm)].map(([, name]) => name);
  assert.deepEqual(
    [...saboteur.covered].sort(),
    [...calls, "lessons"].sort(),
    "every call needs a step that makes it fail",
  );
});
