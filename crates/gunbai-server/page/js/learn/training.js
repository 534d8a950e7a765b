// Rated puzzles, one after another, each explained once it is solved.

/** @import { PuzzleExplanation, PuzzleTask, Standing, Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Lesson } from "./course.js" */

import { call, fetchVariant } from "../net/api.js";
import { notice } from "../router.js";
import { t } from "../texts/index.js";
import { moveLabel, pieceName, squareLabel } from "../texts/phrases.js";
import { themeName, themeText } from "../texts/themes.js";
import { fill, h } from "../ui/dom.js";
import { backToCourse, fetchLessons, inOwnLanguage, lessonAddress } from "./course.js";
import { PuzzlePlayer, taskTitle } from "./puzzle.js";
import { ratingText, shelfAddress, shelfIn } from "./shelves.js";

/**
 * What the solution has achieved, in a line.
 * @type {(variant: Variant, task: PuzzleTask, explanation: PuzzleExplanation) => string}
 */
function summary(variant, task, { themes, won, given, line }) {
  const names = (/** @type {string[]} */ kinds) => kinds.map((kind) => pieceName(variant, kind)).join(", ");
  const moves = line.map(moveLabel).join(" ");
  if (task === "mate") return "";
  if (task === "brinkmate") return t("unstoppable", { moves });
  if (task === "defence") return moves ? t("threatWas", { moves }) : t("othersLose");
  const trade =
    given.length > 0 ? t("wonFor", { won: names(won), given: names(given) }) : t("won", { won: names(won) });
  return [t("sentence", { words: themeName(themes[0]) }), trade, moves && t("lineGoesOn", { moves })].join(" ");
}

/** @type {(variant: Variant, explanation: PuzzleExplanation, lessons: Lesson[]) => HTMLElement[]} */
function details(variant, { themes, rating, pieces }, lessons) {
  const [striker, ...targets] = pieces.map(
    ([square, kind]) => `${pieceName(variant, kind)} ${squareLabel(variant, square)}`,
  );
  const related = lessons.filter(({ theme }) => theme === themes[0]);
  const lesson = related.find(({ id }) => id === themes[0]) ?? related.at(0);
  const title = lesson && inOwnLanguage(lesson.title);
  const facts = [
    ...themes.map((theme) => [
      h("a", { href: shelfAddress(variant, { theme }) }, themeName(theme)),
      ": ",
      themeText(theme),
    ]),
    ...(targets.length > 0 ? [[t("strikesAt", { striker, targets: targets.join(", ") })]] : []),
    ...(lesson && title ? [[h("a", { href: lessonAddress(variant, lesson) }, t("lessonNamed", { title }))]] : []),
  ];
  return [...facts.map((fact) => h("p", {}, fact)), h("p", "muted", t("difficulty", { rating }))];
}

/** @type {Screen} */
export async function puzzleScreen({ path: [game = "", named], query, signal }) {
  const [variant, shelf] = [await fetchVariant(game), shelfIn(query)];
  const id = named ?? (await call("nextPuzzle", { variant: variant.id, shelf, after: query.get("after") })).id;
  if (!id.startsWith(`${variant.id}-`)) return notice(t("noSuchPage"), "");
  const [{ puzzle, explanation, standing }, lessons] = await Promise.all([
    call("puzzle", { id }),
    fetchLessons(variant),
  ]);
  // A reload, Back or a copied address then finds the same puzzle.
  if (!named && !signal.aborted) history.replaceState(null, "", shelfAddress(variant, shelf, { id }));

  const [score, panel] = [h("p", "score-line"), h("div", "explanation stack")];
  /** @param {Standing} now */
  const onrated = ({ change, ...now }) => {
    const moved =
      change !== null && h("span", change < 0 ? "fell" : "rose", `${change < 0 ? "−" : "+"}${Math.abs(change)}`);
    fill(score, h("span", "what", t("puzzleRating")), h("strong", {}, ratingText(now)), moved);
  };
  onrated(standing);
  const player = new PuzzlePlayer(
    variant,
    puzzle,
    {
      key: id,
      title: shelf && puzzle.task === "gain" ? themeName(shelf.theme) : taskTitle(variant, puzzle),
      back: backToCourse(variant),
      score,
      panel,
      onrated,
      onsolved() {
        fill(panel, details(variant, explanation, lessons));
        return summary(variant, puzzle.task, explanation);
      },
      next: () => shelfAddress(variant, shelf, { after: id }),
    },
    signal,
  );
  await player.begin();
  return player.element;
}
