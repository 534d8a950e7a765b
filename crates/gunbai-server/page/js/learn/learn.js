// A game's course: its lessons, its puzzles and a card for each piece.

/** @import { Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Lesson, Puzzle } from "./course.js" */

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
import { fetchLessons, fetchPuzzles, inOwnLanguage, lessonAddress, puzzleAddress, puzzleTitle } from "./course.js";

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

/** @type {(variant: Variant, lessons: Lesson[]) => HTMLElement} */
function lessonSection(variant, lessons) {
  const tiles = lessons.map((lesson) => {
    const picture = h("span", "picture", lesson.piece ? pieceImage(pieceArt(variant, lesson.piece)) : icon("book"));
    const state = lesson.finished
      ? h("span", "finished small", icon("done"), t("finished"))
      : h("span", "muted small", t("stepCount", { n: lesson.steps.length }));
    const words = h("span", "words", h("strong", {}, inOwnLanguage(lesson.title)), state);
    return h("li", {}, h("a", { class: "card tile", href: lessonAddress(variant, lesson) }, picture, words));
  });
  const done = lessons.filter(({ finished }) => finished).length;
  return section(t("lessons"), t("outOf", { n: done, all: lessons.length }), h("ol", "gallery", tiles));
}

/** @type {(variant: Variant, puzzles: Puzzle[]) => HTMLElement} */
function puzzleSection(variant, puzzles) {
  const tiles = [...new Set(puzzles.map(({ plies }) => plies))].map((plies) => {
    const group = puzzles.filter((puzzle) => puzzle.plies === plies);
    const next = group.find(({ solved }) => !solved) ?? group[0];
    const count = { n: group.filter(({ solved }) => solved).length, all: group.length };
    const bar = h("span", { class: "meter", "--part": count.n / count.all });
    const words = h(
      "span",
      "words",
      h("strong", {}, puzzleTitle(variant, next)),
      h("span", "muted small", t("outOf", count)),
      bar,
    );
    return h(
      "li",
      {},
      h("a", { class: "card tile", href: puzzleAddress(variant, next) }, h("span", "picture", icon("puzzle")), words),
    );
  });
  return section(t("puzzles"), "", h("ol", "gallery", tiles));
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
  const [lessons, puzzles, sets] = await Promise.all([fetchLessons(variant), fetchPuzzles(variant), call("sets", {})]);
  const next = lessons.find(({ finished }) => !finished);
  const onward = next
    ? linkButton(t(next === lessons[0] ? "firstLesson" : "continueLessons"), lessonAddress(variant, next), {
        class: "primary large",
      })
    : linkButton(t("playAGame"), address`#/?variant=${variant.id}`, { class: "primary large" });
  const sections = h("div", "sections");
  const draw = () =>
    fill(
      sections,
      lessons.length > 0 && lessonSection(variant, lessons),
      puzzles.length > 0 && puzzleSection(variant, puzzles),
      setSection(sets),
      pieceSection(variant),
    );
  draw();
  watchPreferences(["pieces"], draw, signal);
  const picker = gamePicker(menu, variant.id, (id) => go(address`#/learn/${id}`));
  const lead = h("p", "lead", t(lessons.length > 0 ? "learnLead" : "cardsLead"));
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
