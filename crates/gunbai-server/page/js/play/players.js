// What the players are called.

/** @import { GameState, Side, Variant } from "../net/types.js" */

import { SIDES } from "../board/pieces.js";
import { t } from "../texts/index.js";
import { sideName } from "../texts/phrases.js";

/**
 * A name as a record has it, except that one of our engine's levels is put into the user's language.
 * @type {(name: string) => string}
 */
export function localName(name) {
  const level = /^Gunbai level (\d+)$/.exec(name)?.[1];
  return level ? t("engineLevel", { n: level }) : name;
}

/** @type {(variant: Variant, state: GameState, side: Side) => string} */
export function playerName(variant, { players, you }, side) {
  const { name } = players[SIDES.indexOf(side)];
  return localName(name) || (you.length === 1 && you[0] === side ? t("you") : sideName(variant, side));
}

/** @type {(state: GameState) => boolean} */
export const isByLink = ({ players }) => players.some(({ kind }) => kind === "friend");

/**
 * The side from which the user sees the board: their own, or the one that they are invited to play.
 * @type {(state: GameState) => Side}
 */
export function ownSide({ you, can, players }) {
  return can.includes("join") ? SIDES[players.findIndex(({ kind }) => kind === "friend")] : (you[0] ?? "first");
}
