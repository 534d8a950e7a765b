// A review's findings, in words and on the board.

/** @import { Arrow } from "../board/shapes.js" */
/** @import { Mark, Move, Reviewed, Variant } from "../net/types.js" */

import { findingText } from "../texts/findings.js";
import { t } from "../texts/index.js";

/** @typedef {Omit<Reviewed, "accuracy" | "kept">} Explained */

/** More arrows than this for one line cannot be followed by eye. */
const DRAWN_PLIES = 3;
/** @type {Arrow["tone"]} */
const FAINT = "other";

/** @type {(review: Explained | undefined) => boolean} */
export const isTurningPoint = (review) => review?.findings.some(({ kind }) => kind === "turning-point") ?? false;

/**
 * A review's mark, or `good` for a move that was the only one.
 * @type {(review: Explained | undefined) => Mark | "good" | undefined}
 */
export const verdictOf = (review) =>
  review?.mark ?? (review?.findings.some(({ kind }) => kind === "only-move") ? "good" : undefined);

/**
 * Why a move is marked or praised. It never names the better move.
 * @type {(variant: Variant, review: Explained) => string}
 */
export function reviewText(variant, { findings, mark, best_chances, chances }) {
  const [before, after] = [best_chances, chances].map((share) => Math.round(100 * share));
  // A mate is marked even where the chances stay as they were.
  const fall = mark && before > after ? [t("chancesFell", { before, after })] : [];
  return [...findings.map((finding) => findingText(finding, variant)), ...fall].join(" ");
}

/**
 * The moves of a line up to any pass, which only stands for a threat.
 * @type {(line: Move[]) => Move[]}
 */
export function untilPass(line) {
  const pass = line.findIndex(({ to }) => to === "");
  return pass < 0 ? line : line.slice(0, pass);
}

/**
 * A line that begins with a blow, and what that strikes at. A finding's squares are those of the moment at which it
 * happens, so where that comes later, only the moves that lead there are drawn.
 * @type {(line: Move[], squares: string[], tone: Arrow["tone"]) => Arrow[]}
 */
function blowArrows(line, [striker, ...targets], tone) {
  const [blow, ...later] = untilPass(line).slice(0, DRAWN_PLIES);
  if (!blow) return [];
  const [reply, capture] = later;
  const isUncovered =
    later.length > 1 && capture.from === striker && reply.to !== striker && targets.includes(capture.to);
  if (blow.from === striker) return [{ ...blow, tone }, ...targets.map((to) => ({ to, tone }))];
  if (blow.to === striker || isUncovered)
    return [
      { ...blow, tone },
      ...targets.flatMap((to) => [
        { from: striker, to, tone: FAINT },
        { to, tone },
      ]),
    ];
  return [...later.map((move) => ({ ...move, tone: FAINT })), { ...blow, tone }];
}

/**
 * How the opponent punishes a move, for the board after it. Without `index`, by the first finding that shows that.
 * It never shows the better move.
 * @type {(review: Explained, index?: number) => Arrow[]}
 */
export function findingArrows({ move, findings, evidence }, index) {
  const drawn = findings.map(({ squares }, place) => {
    const [played, ...refutation] = evidence[place] ?? [];
    return played?.move === move ? blowArrows(refutation, squares, "bad") : [];
  });
  return (index === undefined ? drawn.find((arrows) => arrows.length > 0) : drawn[index]) ?? [];
}

/**
 * The better move, and what it would have struck at.
 * @type {(review: Explained) => Arrow[]}
 */
export function answerArrows({ line, findings, evidence }) {
  if (line.length === 0) return [];
  const missed = findings.find((_, place) => evidence[place]?.[0]?.move === line[0].move);
  return blowArrows(line.slice(0, 1), missed?.squares ?? [], "good");
}
