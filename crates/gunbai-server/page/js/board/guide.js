// The card that shows how a piece moves.

/** @import { Variant } from "../net/types.js" */

import { t } from "../texts/index.js";
import { capitalised, pieceName } from "../texts/phrases.js";
import { fill, h } from "../ui/dom.js";
import { cardArt, showArt } from "./art.js";
import { kindOf } from "./pieces.js";

/**
 * A piece's name and picture of moves, and what it turns into.
 * @type {(variant: Variant, piece: string) => HTMLElement}
 */
export function pieceCard(variant, piece) {
  const { kind, kanji, promotesTo, promotedFrom, royal } = kindOf(variant, piece);
  const name = capitalised(pieceName(variant, kind));
  const caption = h(
    "figcaption",
    {},
    h("strong", {}, name, kanji && kanji !== name && [" ", h("span", { lang: "ja" }, kanji)]),
    promotesTo && h("span", {}, t("promotesTo", { piece: pieceName(variant, promotesTo) })),
    !promotesTo && promotedFrom && h("span", {}, t("promotedFrom", { piece: pieceName(variant, promotedFrom) })),
    royal && h("span", {}, t("royal")),
  );
  return h(
    "figure",
    "piece-card",
    showArt(h("img", { alt: t("howItMoves", { name }) }), cardArt(variant, kind)),
    caption,
  );
}

/** Shows the card of whichever piece was last pointed at. */
export class Guide {
  element = h("div", "guide", h("p", "muted", t("pointAtPiece")));
  #shown = "";

  /** @param {Variant} variant */
  constructor(variant) {
    this.variant = variant;
  }

  /** @param {string} piece */
  show(piece) {
    const card = cardArt(this.variant, piece.toUpperCase());
    if (card !== this.#shown) fill(this.element, pieceCard(this.variant, piece));
    this.#shown = card;
  }
}
