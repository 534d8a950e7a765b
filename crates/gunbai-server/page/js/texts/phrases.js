// Puts what the app sends into words.

/** @import { Failure } from "../net/api.js" */
/** @import { Move, Result, Score, Side, Variant } from "../net/types.js" */

import { SIDES, kindOf, sideOf } from "../board/pieces.js";
import { preferences } from "../preferences.js";
import { detailText } from "./detail-text.js";
import { lookUp, t } from "./index.js";
import { GAMES, HANDICAPS, PIECES, SIDE_NAMES } from "./names.js";
import { FAULTS, REASONS, RULES } from "./rules.js";

const NUMERALS = "一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六".split(" ");

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(game: {title: string}) => string} */
export const gameName = ({ title }) => lookUp(GAMES, title.toLowerCase()) ?? title;

/** @type {(variant: Variant, side: Side) => string} */
export function sideName(variant, side) {
  const name = variant.sideNames[SIDES.indexOf(side)];
  return lookUp(SIDE_NAMES, name.toLowerCase()) ?? capitalised(name);
}

/** @type {(variant: Variant, piece: string) => string} */
export function pieceName(variant, piece) {
  const { name, kanji, promotedFrom } = kindOf(variant, piece);
  if (preferences.language === "en") return name;
  const known = lookUp(PIECES, name);
  if (known) return known;
  if (preferences.language === "ja" && kanji) return kanji;
  return promotedFrom && name.startsWith("promoted ") ? `${pieceName(variant, promotedFrom)} (+)` : name;
}

/** @type {(variant: Variant, piece: string) => string} */
export function ownedPieceName(variant, piece) {
  return t("ownedPiece", { side: sideName(variant, sideOf(piece)), piece: pieceName(variant, piece) });
}

/** @type {(handicap: {name: string, japanese: string}) => string} */
export function handicapName({ name, japanese }) {
  if (preferences.language === "ja" && japanese) return japanese;
  return lookUp(HANDICAPS, name) ?? capitalised(name.replaceAll("-", " "));
}

/** @type {() => boolean} */
export function writesJapanese() {
  return preferences.notation === "auto" ? preferences.language === "ja" : preferences.notation === "japanese";
}

/** @type {(move: Move) => string} */
export const moveLabel = (move) => (writesJapanese() ? move.japanese : move.western);

/**
 * The ranks' names from the top, as the board's frame shows them.
 * @type {(variant: Variant) => string[]}
 */
export const rankLabels = ({ notation, height, rows }) =>
  notation === "sfen" && writesJapanese() ? NUMERALS.slice(0, height) : rows;

/** @type {(variant: Variant, square: string) => string} */
export const squareLabel = (variant, square) =>
  square.replace(/[a-z]$/, (rank) => rankLabels(variant)[variant.rows.indexOf(rank)] ?? rank);

/**
 * A move as a sentence, for a screen reader.
 * @param {Variant} variant
 * @param {Move} move
 * @returns {string}
 */
export function spokenMove(variant, move) {
  const what = { piece: ownedPieceName(variant, move.piece), from: move.from ?? "", to: move.to };
  const passes = move.from === move.to && move.takes.length === 0;
  const parts = [
    t(move.drop ? "saysDrop" : move.shot ? "saysShot" : passes ? "saysPass" : "saysMove", what),
    move.breakthrough && t("saysBreakthrough"),
    ...move.takes.map(({ piece, square }) => t("saysTakes", { piece: pieceName(variant, piece), square })),
    move.becomes && t("saysBecomes", { piece: pieceName(variant, move.becomes) }),
    move.check && t("check"),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @type {(result: Result) => string} */
export const reasonName = ({ reason }) => lookUp(REASONS, reason) ?? capitalised(reason.replaceAll("-", " "));

/** @type {(variant: Variant, result: Result) => string} */
export const winnerName = (variant, { winner }) =>
  winner ? t("wins", { side: sideName(variant, winner) }) : t("drawn");

/** @type {(variant: Variant, result: Result) => string} */
export const resultName = (variant, result) => `${winnerName(variant, result)} · ${reasonName(result)}`;

/**
 * A mate's length as the game's players count it: both sides' moves in shogi, the winner's alone in chess.
 * @type {(variant: Variant, plies: number) => number}
 */
export const mateLength = (variant, plies) => (variant.notation === "sfen" ? plies : Math.ceil(plies / 2));

/** @type {(variant: Variant, score: Score) => string} */
export function scoreText(variant, { centipawns, mate, chances }) {
  if (mate !== null) return `${chances > 0.5 ? "+" : "−"}#${mateLength(variant, Math.abs(mate)) || ""}`;
  const value = centipawns ?? 0;
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${Math.abs(value)}`;
}

/**
 * Why something was refused: the kind of cause in the user's language, and the app's English detail.
 * A translated rule needs no detail, since the board marks the cause.
 * @param {Failure} fault
 * @returns {{headline: string, detail: string}}
 */
export function explain({ code, rule, message }) {
  const headline = (rule && lookUp(RULES, rule)) || lookUp(FAULTS, code) || t("failed");
  return { headline, detail: rule && preferences.language !== "en" ? "" : detailText(message) };
}
