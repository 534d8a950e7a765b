// A timed run: ever harder puzzles, until the time is up or too many are missed.

/** @import { TimedRun, Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { call, fetchVariant } from "../net/api.js";
import { refresh } from "../router.js";
import { t } from "../texts/index.js";
import { patientButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { backToCourse } from "./course.js";
import { keepPlace, keptPlace, pause } from "./exercise.js";
import { PuzzlePlayer, taskTitle } from "./puzzle.js";
import { shelfAddress } from "./shelves.js";

const MINUTES = 3;
const MISSES = 3;
/** How long a verdict stays, and how often the clock is looked at. */
const SOLVED_MS = 400;
const MISSED_MS = 1000;
const TICK_MS = 250;

/** @typedef {TimedRun & {deadline: number, results: boolean[]}} Run */

/** @type {(run: Run, result: boolean) => number} */
const count = ({ results }, result) => results.filter((each) => each === result).length;

/** @type {(run: Run) => boolean} */
const isOver = (run) =>
  Date.now() >= run.deadline || count(run, false) >= MISSES || run.results.length >= run.puzzles.length;

/** @type {(variant: Variant, label: string, signal: AbortSignal) => HTMLElement} */
function startButton(variant, label, signal) {
  const start = async () => {
    const drawn = await call("startPuzzleRun", { variant: variant.id });
    if (signal.aborted) return;
    keepPlace("run", { ...drawn, deadline: Date.now() + MINUTES * 60_000, results: [] });
    await refresh();
  };
  return h("div", "row", patientButton(label, start, { class: "primary large", icon: "clock" }));
}

/** @type {(variant: Variant, ...content: (HTMLElement | false)[]) => HTMLElement} */
const sheet = (variant, ...content) =>
  h("div", "sheet stack run", backToCourse(variant), h("h1", {}, t("timedRun")), content);

/** @type {(variant: Variant, signal: AbortSignal) => Promise<HTMLElement>} */
async function before(variant, signal) {
  const { bestRun } = await call("puzzleTraining", { variant: variant.id });
  return sheet(
    variant,
    h("p", "lead", t("runRules", { minutes: MINUTES, misses: MISSES })),
    bestRun !== null && h("p", {}, t("bestRun", { n: bestRun })),
    startButton(variant, t("startRun"), signal),
  );
}

/** @type {(variant: Variant, run: Run, signal: AbortSignal) => Promise<HTMLElement>} */
async function after(variant, run, signal) {
  const best = await call("keepRun", { variant: variant.id, id: run.id, solved: count(run, true) });
  const links = run.results.map((solved, index) => {
    const href = shelfAddress(variant, undefined, { id: run.puzzles[index].id });
    const label = `${index + 1}, ${t(solved ? "solved" : "missed")}`;
    const attributes = { href, class: solved ? "solved" : "missed", "aria-label": label };
    return h("li", {}, h("a", attributes, icon(solved ? "done" : "close")));
  });
  return sheet(
    variant,
    h("p", "lead", h("strong", {}, t("runResult", { n: count(run, true) }))),
    h("p", {}, t("bestRun", { n: best.solved })),
    links.length > 0 && h("p", "muted", t("runLinks")),
    links.length > 0 && h("ol", "run-results", links),
    startButton(variant, t("runAgain"), signal),
  );
}

/** @type {(variant: Variant, run: Run, signal: AbortSignal) => Promise<HTMLElement>} */
async function during(variant, run, signal) {
  const [puzzle, clock, tally] = [run.puzzles[run.results.length], h("strong", { role: "timer" }), h("span")];
  const drawTally = () => {
    const misses = `✗ ${count(run, false)}/${MISSES}`;
    fill(tally, h("span", "rose", `✓ ${count(run, true)}`), " ", h("span", "fell", misses));
  };
  /** @param {boolean} solved */
  const onend = async (solved) => {
    // A reload in the pause must not give a second try.
    run.results.push(solved);
    keepPlace("run", run);
    drawTally();
    await pause(solved ? SOLVED_MS : MISSED_MS, signal);
    const hasKeys = document.activeElement?.matches(".place:focus-visible");
    await refresh();
    if (hasKeys) /** @type {HTMLElement | null} */ (document.querySelector('.squares [tabindex="0"]'))?.focus();
  };
  const tick = async () => {
    while (Date.now() < run.deadline) {
      const seconds = Math.ceil((run.deadline - Date.now()) / 1000);
      fill(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
      await pause(TICK_MS, signal);
    }
    await refresh();
  };
  const [key, score] = [`${run.id} ${puzzle.id}`, h("p", "score-line", clock, tally)];
  const series = { key, title: taskTitle(variant, puzzle), back: backToCourse(variant), score, onend };
  const player = new PuzzlePlayer(variant, puzzle, series, signal);
  await player.begin();
  drawTally();
  if (!signal.aborted) tick();
  return player.element;
}

/** @type {Screen} */
export async function runScreen({ path: [game = ""], signal }) {
  const variant = await fetchVariant(game);
  /** @type {Run | undefined} */
  const run = keptPlace("run");
  if (!run) return before(variant, signal);
  return isOver(run) ? after(variant, run, signal) : during(variant, run, signal);
}
