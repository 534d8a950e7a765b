// Narrows the legal moves to one, a question at a time. It reads the moves' fields and knows no rule.

/** @import { Move, Placement } from "../net/types.js" */

import { SIDES, handPlace, pieceOf } from "./pieces.js";

/**
 * @typedef {object} Selection
 * @property {string} source The place of the piece.
 * @property {"target" | "second-step" | "victim" | "face" | "done"} asks What is still open.
 * @property {Move[]} moves The moves that fit the answers so far.
 * @property {string[]} path The squares chosen so far.
 */

/** @type {(move: Move) => string} */
export const sourceOf = (move) => move.from ?? handPlace(pieceOf(move.drop ?? move.piece, move.side));

/** @type {(move: Move) => boolean} */
export const isPass = (move) => move.from === move.to && move.takes.length === 0 && !move.promotes;

/** @type {(legal: Move[], source: string) => Selection} */
export function select(legal, source) {
  return { source, asks: "target", moves: legal.filter((move) => sourceOf(move) === source), path: [] };
}

/**
 * The square by which a user picks `move` when asked this question.
 * @type {(selection: Selection, move: Move) => string | null}
 */
export function answerFor({ asks, source }, move) {
  if (asks === "target") return move.via ?? (move.to === source ? null : move.to);
  if (asks === "second-step") return move.to;
  return asks === "victim" ? move.victim : null;
}

/**
 * The selection once `square` is the answer, or null if no move fits it.
 * @param {Selection} selection
 * @param {string | null} square Null stands for no victim.
 * @returns {Selection | null}
 */
export function answer(selection, square) {
  let moves = selection.moves.filter((move) => answerFor(selection, move) === square);
  if (moves.length === 0) return null;
  const next = { source: selection.source, path: square ? [...selection.path, square] : selection.path };
  if (selection.asks === "target") {
    // A pass has its own button, so it alone is no reason to ask twice about a plain step.
    const plain = moves.filter((move) => !move.via);
    if (plain.length === 0 || moves.some((move) => move.via && !isPass(move)))
      return { ...next, asks: "second-step", moves };
    moves = plain;
  }
  if (selection.asks !== "victim" && moves.some((move) => move.victim)) return { ...next, asks: "victim", moves };
  return { ...next, asks: moves.length > 1 ? "face" : "done", moves };
}

/**
 * The machine form of the move that a user tried by answering `square`, for the app to say why it fails.
 * @type {(selection: Selection, square: string) => string}
 */
export function attempt({ source, asks, path }, square) {
  if (source.startsWith("*")) return `${source.slice(1).toUpperCase()}*${square}`;
  return `${source}${path.join("")}${asks === "victim" ? ":" : ""}${square}`;
}

/**
 * The pieces as they stand once `move` is made, to show until the app answers.
 * @type {(placement: Placement, move: Move) => Placement}
 */
export function after(placement, move) {
  const board = { ...placement.board };
  const hands = placement.hands.map((hand) => ({ ...hand }));
  for (const { square } of move.takes) delete board[square];
  if (move.drop) hands[SIDES.indexOf(move.side)][move.drop] -= 1;
  if (move.from && !move.shot) delete board[move.from];
  if (!move.shot && !move.breakthrough) board[move.to] = move.becomes ?? move.piece;
  return { board, hands };
}

/**
 * The pieces as they stand half way through a move: the piece is on the last square chosen.
 * @type {(placement: Placement, selection: Selection) => Placement}
 */
export function midway(placement, { source, asks, path, moves }) {
  if (asks !== "second-step" && asks !== "victim") return placement;
  const board = { ...placement.board };
  delete board[source];
  return { hands: placement.hands, board: { ...board, [path[path.length - 1]]: moves[0].piece } };
}
