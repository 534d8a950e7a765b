// A game's course: its lessons, its puzzles and a card for each piece.

/** @import { Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Chapter, Lesson } from "./course.js" */

import { pieceArt, pieceImage } from "../board/art.js";
import { pieceCard } from "../board/guide.js";
import { SIDES, hasKanji, sideToken } from "../board/pieces.js";
import { address, call, fetchChosenVariant, fetchMenu } from "../net/api.js";
import { prefer, preferences, watchPreferences } from "../preferences.js";
import { setSection } from "../problems/sets.js";
import { go } from "../router.js";
import { t } from "../texts/index.js";
import { gameName, sideName } from "../texts/phrases.js";
import { choices, linkButton } from "../ui/controls.js";
import { fill, h, svg } from "../ui/dom.js";
import { gamePicker } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";
import { fetchCourse, inOwnLanguage, lessonAddress } from "./course.js";
import { drawShelves } from "./shelves.js";

const DISC = "M0 -4a4 4 0 1 0 .01 0z";

/** The marks on the app's cards: each one's name, outline, colour, and whether it is filled. */
const LEGEND = /** @type {const} */ ([
  ["both", DISC, "#2e7d4f", true],
  ["move", DISC, "#2e7d4f", false],
  ["capture", "M-4 -4l8 8M4 -4l-8 8", "#c62828", false],
  ["shoot", `${DISC}M0 -7v4M0 7v-4M-7 0h4M7 0h-4`, "#e06c00", false],
  ["leap", "M0 -5l5 5l-5 5l-5 -5z", "#1f66b8", true],
  ["double", `M0 -6a6 6 0 1 0 .01 0zM0 -2a2 2 0 1 0 .01 0zM0 -.5v1`, "#7b3fb0", false],
  ["slide", "M0 7v-13M-4 -2l4 -4l4 4", "#2e7d4f", false],
]);

/** @type {(title: string, remark: string, ...content: (HTMLElement | false)[]) => HTMLElement} */
const section = (title, remark, ...content) =>
  h("section", "stack", h("div", "row baseline", h("h2", {}, title), h("span", "muted", remark)), content);

/** @type {(lessons: Lesson[]) => string} */
const progressText = (lessons) =>
  t("outOf", { n: lessons.filter(({ finished }) => finished).length, all: lessons.length });

/** @type {(variant: Variant, lesson: Lesson, isNext: boolean) => HTMLElement} */
function lessonTile(variant, lesson, isNext) {
  const picture = h("span", "picture", pieceImage(pieceArt(variant, lesson.piece)));
  const state = lesson.finished
    ? h("span", "finished small", icon("done"), t("finished"))
    : h("span", "muted small", isNext ? t("upNext") : t("stepCount", { n: lesson.steps.length }));
  const words = h("span", "words", h("strong", {}, inOwnLanguage(lesson.title)), state);
  const attributes = {
    class: "card tile",
    href: lessonAddress(variant, lesson),
    "aria-current": isNext ? "step" : null,
  };
  return h("li", {}, h("a", attributes, picture, words));
}

/**
 * The chapters on one path. The one with the `next` lesson lies open.
 * @type {(variant: Variant, chapters: Chapter[], next?: Lesson) => HTMLElement}
 */
function lessonSection(variant, chapters, next) {
  const stages = chapters.map(({ title, lessons }, index) => {
    const isDone = lessons.every(({ finished }) => finished);
    const tiles = lessons.map((lesson) => lessonTile(variant, lesson, lesson === next));
    const summary = h(
      "summary",
      {},
      h("span", isDone ? "milestone done" : "milestone", isDone ? icon("done") : index + 1),
      h("h3", {}, inOwnLanguage(title)),
      h("span", "muted small", progressText(lessons)),
      icon("forward"),
    );
    const open = chapters.length === 1 || lessons.some((lesson) => lesson === next);
    return h("li", {}, h("details", { open }, summary, h("ol", "gallery", tiles)));
  });
  return section(t("lessons"), progressText(chapters.flatMap(({ lessons }) => lessons)), h("ol", "path", stages));
}

/** @type {(variant: Variant) => HTMLElement} */
function pieceSection(variant) {
  const legend = LEGEND.filter(([name]) => variant.marks?.includes(name) ?? true).map(([name, d, stroke, filled]) => {
    const mark = svg("path", { d, stroke, "stroke-width": 1.8, fill: filled ? stroke : "none" });
    return h("li", {}, svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, mark), t(`legend-${name}`));
  });
  const sides = SIDES.map((side) => {
    const role = t(side === "first" ? "movesFirst" : "movesSecond", { side: sideName(variant, side) });
    return h("li", {}, sideToken(variant, side), role);
  });
  const cards = variant.pieces.flatMap(({ kind, mindsColour }) =>
    (mindsColour ? [false, true] : [false]).map((onDark) => h("li", "card", pieceCard(variant, kind, onDark))),
  );
  return section(t("pieces"), "", h("ul", "legend", sides), h("ul", "legend", legend), h("ul", "gallery cards", cards));
}

/** @type {(variant: Variant) => HTMLElement} */
function pieceSetChoice(variant) {
  const sample = variant.pieces.find((piece) => !piece.royal) ?? variant.pieces[0];
  const sets = /** @type {const} */ (["kanji", "shapes"]);
  return choices(
    t("pieceSet"),
    sets.map((set) => [set, pieceImage(pieceArt(variant, sample.kind, "first", set)), t(set)]),
    preferences.pieces,
    (set) => prefer("pieces", set),
  );
}

/** @type {Screen} */
export async function learnScreen({ path, signal }) {
  const menu = await fetchMenu();
  const variant = await fetchChosenVariant(menu, path[0]);
  const asked = { variant: variant.id };
  const [chapters, training, sets] = await Promise.all([
    fetchCourse(variant),
    call("puzzleTraining", asked),
    call("sets", {}),
  ]);
  const lessons = chapters.flatMap((chapter) => chapter.lessons);
  // Someone who has skipped the rules goes on from where they are.
  const last = lessons.findLastIndex(({ finished }) => finished);
  const next = lessons.at(last + 1) ?? lessons.find(({ finished }) => !finished);
  const onward = next
    ? linkButton(t(next === lessons[0] ? "firstLesson" : "continueLessons"), lessonAddress(variant, next), {
        class: "primary large",
      })
    : linkButton(t("playAGame"), address`#/?variant=${variant.id}`, { class: "primary large" });
  const sections = h("div", "sections");
  const draw = () =>
    fill(
      sections,
      lessons.length > 0 && lessonSection(variant, chapters, next),
      training.shelves.length > 0 && section(t("puzzles"), "", ...drawShelves(variant, training)),
      setSection(sets),
      pieceSection(variant),
    );
  draw();
  watchPreferences(["pieces"], draw, signal);
  const picker = gamePicker(menu, variant.id, (id) => go(address`#/learn/${id}`));
  const lead = h(
    "p",
    "lead",
    t(chapters.length > 1 ? "learnLead" : chapters.length > 0 ? "shortCourseLead" : "cardsLead"),
  );
  const words = h(
    "div",
    "stack",
    h("h1", {}, t("learnGame", { game: gameName(variant) })),
    lead,
    h("div", "row", onward),
  );
  return h(
    "div",
    "sheet",
    h("div", "opening", words, h("div", "stack", picker, hasKanji(variant) && pieceSetChoice(variant))),
    sections,
  );
}
