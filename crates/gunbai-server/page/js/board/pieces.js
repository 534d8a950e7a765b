// Pieces as the server spells them, and their pictures.

/** @import { PieceKind, Side, Variant } from "../net/types.js" */

import { address } from "../net/api.js";
import { preferences } from "../preferences.js";
import { h } from "../ui/dom.js";

/** @type {readonly Side[]} */
export const SIDES = ["first", "second"];

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "first" ? "second" : "first");

/** @type {(piece: string) => Side} */
export const sideOf = (piece) => (piece === piece.toUpperCase() ? "first" : "second");

/** @type {(kind: string, side: Side) => string} */
export const pieceOf = (kind, side) => (side === "first" ? kind.toUpperCase() : kind.toLowerCase());

/** @type {(variant: Variant, piece: string) => PieceKind} */
export function kindOf(variant, piece) {
  const kind = piece.toUpperCase();
  const unknown = { kind, name: kind, kanji: "", promotesTo: null, promotedFrom: null, royal: false };
  return variant.pieces.find((entry) => entry.kind === kind) ?? unknown;
}

/**
 * A place is a square's name, or `*` and a piece for that piece's slot in its owner's hand.
 * @type {(piece: string) => string}
 */
export const handPlace = (piece) => `*${piece}`;

/** @type {(place: string) => string | undefined} */
export const handPiece = (place) => (place.startsWith("*") ? place.slice(1) : undefined);

/** @type {(variant: Variant) => boolean} */
export const hasKanji = (variant) => variant.pieces.some(({ kanji }) => kanji);

/** @type {(variant: Variant, piece: string, bottom?: Side, set?: string) => string} */
export function artAddress(variant, piece, bottom = "first", set = preferences.pieces) {
  return address`/page/art/${variant.id}/${set}/${piece}?flipped=${bottom === "second"}`;
}

/** @type {(variant: Variant, kind: string) => string} */
export const cardAddress = (variant, kind) => address`/page/cards/${variant.id}/${preferences.pieces}/${kind}`;

/**
 * A piece's picture. Whatever holds it carries the name.
 * @type {(source: string) => HTMLImageElement}
 */
export const pieceImage = (source) => h("img", { class: "piece", src: source, alt: "", draggable: "false" });

/**
 * A small token in a side's colour.
 * @type {(variant: Variant, side: Side) => HTMLElement}
 */
export const sideToken = (variant, side) => h("span", `token ${side} ${variant.notation}`);
