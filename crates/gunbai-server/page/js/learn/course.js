// The lessons and puzzles of a game, with the user's progress.

/** @import { Variant } from "../net/types.js" */
/** @import { Language } from "../preferences.js" */

import { Refused, address, call } from "../net/api.js";
import { preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { explain, gameName, mateLength } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @typedef {Record<Language, string>} Words */

/**
 * @typedef {object} LessonStep
 * @property {string} position
 * @property {Words} text
 * @property {Words} [done] Shown once the step is passed.
 * @property {string[]} [marks]
 * @property {string[]} [arrows]
 * @property {string[]} [accept] The moves that pass the step.
 * @property {string} [reply]
 * @property {{moves: string[], rule: string}} [refuse] The illegal moves that the learner is to try.
 */

/** @typedef {{id: string, piece?: string, title: Words, steps: LessonStep[], finished: boolean}} Lesson */
/** @typedef {import("../net/types.js").ListedPuzzle} Puzzle */

/** @type {(words: Words) => string} */
export const inOwnLanguage = (words) => words[preferences.language] ?? words.en;

/** @type {(variant: Variant, lesson: {id: string}) => string} */
const progressKey = (variant, { id }) => `lesson.${variant.id}.${id}`;

/** @type {(variant: Variant) => Promise<Lesson[]>} */
export async function fetchLessons(variant) {
  const [files, progress] = await Promise.all([call("lessons", {}), call("progress", {})]);
  /** @type {Lesson[]} */
  const lessons = files[variant.id]?.lessons ?? [];
  return lessons.map((lesson) => ({ ...lesson, finished: progress[progressKey(variant, lesson)] === true }));
}

/** @type {(variant: Variant, lesson: Lesson) => Promise<unknown>} */
export const finishLesson = (variant, lesson) =>
  call("keepProgress", { key: progressKey(variant, lesson), value: true });

/** @type {(variant: Variant) => Promise<Puzzle[]>} */
export const fetchPuzzles = async (variant) => (await call("puzzles", { variant: variant.id })).puzzles;

/** @type {(variant: Variant, lesson: Lesson) => string} */
export const lessonAddress = (variant, { id }) => address`#/lesson/${variant.id}/${id}`;

/** @type {(variant: Variant, puzzle: Puzzle) => string} */
export const puzzleAddress = (variant, { id }) => address`#/puzzle/${variant.id}/${id}`;

/** @type {(variant: Variant, puzzle: Puzzle) => string} */
export const puzzleTitle = (variant, { plies }) => t("mateIn", { n: mateLength(variant, plies) });

/**
 * The link from a lesson or puzzle back to the game's course.
 * @type {(variant: Variant) => HTMLElement}
 */
export function backToCourse(variant) {
  return h(
    "a",
    { class: "crumb", href: address`#/learn/${variant.id}` },
    icon("back"),
    t("learnGame", { game: gameName(variant) }),
  );
}

/**
 * What the page says to a learner's move.
 * @type {(tone: "right" | "wrong", headline: string, detail?: string, action?: HTMLElement) => HTMLElement}
 */
export function verdict(tone, headline, detail, action) {
  return h(
    "div",
    `verdict ${tone}`,
    icon(tone === "right" ? "done" : "close"),
    h("div", {}, h("strong", {}, headline), detail && h("p", {}, detail)),
    action,
  );
}

/**
 * Makes a request without which the learner cannot go on. While it fails, `place` says so and offers to try again.
 * It never ends if they leave meanwhile.
 * @template T
 * @param {() => Promise<T>} request
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 * @param {string} [consequence] What the failure means for the learner.
 * @returns {Promise<T>}
 */
export function insist(request, place, signal, consequence) {
  return new Promise((resolve, reject) => {
    /** @param {unknown} error */
    const fail = (error) => {
      if (!(error instanceof Refused)) return reject(error);
      if (signal.aborted) return;
      const { headline, detail } = explain(error.fault);
      const again = button(t("tryAgain"), () => (fill(place), attempt()));
      fill(place, verdict("wrong", consequence ?? headline, consequence ? headline : detail, again));
      again.focus({ preventScroll: true });
    };
    const attempt = () => void request().then((answer) => signal.aborted || resolve(answer), fail);
    attempt();
  });
}

/**
 * What `keepPlace` kept under `key` for this visit to the screen.
 * @type {(key: string) => any}
 */
export const keptPlace = (key) => (history.state?.key === key ? history.state.place : undefined);

/**
 * Keeps how far the learner has come. It lasts through a reload, a change of settings and Back, but a link starts afresh.
 * @type {(key: string, place: unknown) => void}
 */
export const keepPlace = (key, place) => history.replaceState({ key, place }, "");

/**
 * Waits long enough for the learner to see a move. It never ends if they leave meanwhile.
 * @type {(milliseconds: number, signal: AbortSignal) => Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => setTimeout(() => signal.aborted || resolve(), milliseconds));
}
