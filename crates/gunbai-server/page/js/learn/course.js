// A game's chapters and lessons, with the user's progress. docs/programmers/content.md describes their files.

/** @import { FindingKind, Theme, Variant } from "../net/types.js" */
/** @import { Language } from "../preferences.js" */

import { OFFLINE, Refused, address, call } from "../net/api.js";
import { preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { gameName } from "../texts/phrases.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @typedef {Record<Language, string>} Words */

/**
 * @typedef {object} Turn
 * @property {string[]} accept The right moves. The step goes on after the first, and ends with any other.
 * @property {string} [reply]
 */

/**
 * @typedef {object} LessonStep
 * @property {string} position
 * @property {Words} text
 * @property {Words} [done] Shown once the step is passed.
 * @property {string[]} [marks]
 * @property {string[]} [arrows]
 * @property {string[]} [accept] With `reply`, the first turn.
 * @property {string} [reply]
 * @property {Turn[]} [then] The later turns.
 * @property {string} [follow] The moves of both sides, through which arrows lead.
 * @property {{moves: string[], rule: string}} [refuse] The illegal moves that the learner is to try.
 * @property {number} [ending] The plies to mate in a solved ending, which the learner is to win.
 * @property {number} [play] The level against which the position is played out.
 * @property {unknown} [claim] What the tests confirm.
 */

/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {string} piece
 * @property {Words} title
 * @property {LessonStep[]} steps
 * @property {Theme} [theme] The puzzles that practise it.
 * @property {FindingKind[]} [cures] The mistakes for which the coach recommends it.
 * @property {boolean} [finished] Only `fetchCourse` tells.
 */

/** @typedef {{title: Words, lessons: Lesson[]}} Chapter */

/** @type {(words: Words) => string} */
export const inOwnLanguage = (words) => words[preferences.language] ?? words.en;

/** @type {(variant: Variant, lesson: {id: string}) => string} */
const progressKey = (variant, { id }) => `lesson.${variant.id}.${id}`;

/** @type {Map<string, unknown>} */
const files = new Map();

/** @type {(name: string) => Promise<any>} */
async function fetchFile(name) {
  if (files.has(name)) return files.get(name);
  try {
    const response = await fetch(new URL(`../../lessons/${name}.json`, import.meta.url));
    if (response.ok) files.set(name, await response.json());
  } catch {
    // The same as any other answer that does not come.
  }
  if (!files.has(name)) throw new Refused(OFFLINE);
  return files.get(name);
}

/** @type {(variant: Variant) => Promise<Chapter[]>} */
async function fetchChapters({ id }) {
  /** @type {Record<string, string[]>} */
  const index = await fetchFile("index");
  return Promise.all(Object.hasOwn(index, id) ? index[id].map((name) => fetchFile(`${id}/${name}`)) : []);
}

/** @type {(variant: Variant) => Promise<Chapter[]>} */
export async function fetchCourse(variant) {
  const [chapters, progress] = await Promise.all([fetchChapters(variant), call("progress", {})]);
  /** @type {(lesson: Lesson) => Lesson} */
  const withProgress = (lesson) => ({ ...lesson, finished: progress[progressKey(variant, lesson)] === true });
  return chapters.map((chapter) => ({ ...chapter, lessons: chapter.lessons.map(withProgress) }));
}

/** @type {(variant: Variant) => Promise<Lesson[]>} */
export const fetchLessons = async (variant) => (await fetchChapters(variant)).flatMap(({ lessons }) => lessons);

/** @type {(variant: Variant, lesson: Lesson) => Promise<unknown>} */
export const finishLesson = (variant, lesson) =>
  call("keepProgress", { key: progressKey(variant, lesson), value: true });

/** @type {(variant: Variant, lesson: Lesson) => string} */
export const lessonAddress = (variant, { id }) => address`#/lesson/${variant.id}/${id}`;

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
