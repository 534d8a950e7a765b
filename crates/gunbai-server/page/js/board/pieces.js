// Pieces as the app spells them.

/** @import { PieceKind, Side, Variant } from "../net/types.js" */

import { h } from "../ui/dom.js";

/** @type {readonly Side[]} */
export const SIDES = ["first", "second"];

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "first" ? "second" : "first");

/** @type {(piece: string) => Side} */
export const sideOf = (piece) => (piece === piece.toUpperCase() ? "first" : "second");

/** @type {(kind: string, side: Side) => string} */
export const pieceOf = (kind, side) => (side === "first" ? kind.toUpperCase() : kind.toLowerCase());

/** @type {Omit<PieceKind, "kind" | "name">} */
const UNKNOWN = {
  kanji: "",
  promotesTo: null,
  promotedFrom: null,
  royal: false,
  mindsColour: false,
  passing: [],
  cannotTake: [],
  safeFrom: [],
};

/** @type {(variant: Variant, piece: string) => PieceKind} */
export function kindOf(variant, piece) {
  const kind = piece.toUpperCase();
  return variant.pieces.find((entry) => entry.kind === kind) ?? { ...UNKNOWN, kind, name: kind };
}

/**
 * A place is a square's name, or `*` and a piece for that piece's slot in its owner's hand.
 * @type {(piece: string) => string}
 */
export const handPlace = (piece) => `*${piece}`;

/** @type {(place: string) => string | undefined} */
export const handPiece = (place) => (place.startsWith("*") ? place.slice(1) : undefined);

/** @type {(variant: Variant, place: string) => boolean} */
export const isDark = ({ squares, height }, place) =>
  squares.some((row, y) => row.some((square, x) => square === place && (x + y + height) % 2 === 1));

/** @type {(variant: Variant) => boolean} */
export const hasKanji = (variant) => variant.pieces.some(({ kanji }) => kanji);

/**
 * A small token in a side's colour.
 * @type {(variant: Variant, side: Side) => HTMLElement}
 */
export const sideToken = (variant, side) => h("span", `token ${side} ${variant.notation}`);
