// What is happening in a game, in words.

/** @import { GameState, Variant } from "../net/types.js" */

import { SIDES } from "../board/pieces.js";
import { t } from "../texts/index.js";
import { handicapName, reasonName, resultName, sideName, winnerName } from "../texts/phrases.js";
import { ownSide, playerName } from "./players.js";

/**
 * The state of the game in a few words, and a line below them.
 * @type {(variant: Variant, state: GameState) => [string, string]}
 */
export function headline(variant, state) {
  const { view, you, can, waiting, halt, clock, players } = state;
  const { result, turn } = view;
  if (result && result.winner && you.length === 1)
    return [t(result.winner === you[0] ? "youWin" : "youLose"), resultName(variant, result)];
  if (result) return [winnerName(variant, result), reasonName(result)];
  if (can.includes("join")) return [t("invited", { side: sideName(variant, ownSide(state)) }), ""];
  if (waiting) return [t("waitingForFriend"), ""];
  const name = playerName(variant, state, turn);
  if (halt === "coach") return [t(state.doubt && you.length > 0 ? "areYouSure" : "coachLooks"), ""];
  if (halt === "paused") return [t("paused"), ""];
  if (halt === "engine-failed") return [t("engineFailed", { name }), ""];
  const isEngine = players[SIDES.indexOf(turn)].kind === "engine";
  if (halt === "adjourned" && isEngine) return [t("adjourned"), ""];
  const remarks = [view.check.length > 0 && t("inCheck"), halt === "adjourned" && clock && t("clockWaits")];
  const detail = remarks.filter(Boolean).join(" ");
  if (you.length === 1 && you[0] === turn) return [t("yourMove"), detail];
  return [isEngine ? t("thinking", { name }) : t("toMove", { side: sideName(variant, turn) }), detail];
}

/**
 * What sets the game apart from the usual one.
 * @type {(variant: Variant, state: GameState) => string}
 */
export function conditions(variant, { conditions: { handicap, enteringKing, moveLimit, stake } }) {
  const parts = [
    handicap && t("withHandicap", { name: handicapName(handicap) }),
    variant.enteringKing && enteringKing !== "27" && `${t("enteringKing")}: ${t(`entering-${enteringKing}`)}`,
    moveLimit && t("withMoveLimit", { n: moveLimit }),
    stake && ("rated" in stake ? t("rated") : t(`unrated-${stake.unrated}`)),
  ];
  return parts.filter(Boolean).join(" · ");
}
