// The card that shows how a piece moves.

/** @import { Variant } from "../net/types.js" */

import { t } from "../texts/index.js";
import { capitalised, pieceName } from "../texts/phrases.js";
import { fill, h } from "../ui/dom.js";
import { cardArt, pieceArt, pieceImage, showArt } from "./art.js";
import { kindOf } from "./pieces.js";

/** @type {(variant: Variant, piece: string) => HTMLElement[]} */
function describe(variant, piece) {
  const { kind, kanji, promotesTo, promotedFrom, royal } = kindOf(variant, piece);
  const name = capitalised(pieceName(variant, kind));
  const facts = [
    promotesTo && t("promotesTo", { piece: pieceName(variant, promotesTo) }),
    !promotesTo && promotedFrom && t("promotedFrom", { piece: pieceName(variant, promotedFrom) }),
    royal && t("royal"),
  ];
  return [
    h("strong", {}, name, kanji && kanji !== name && [" ", h("span", { lang: "ja" }, kanji)]),
    ...facts.flatMap((fact) => (fact ? h("span", {}, fact) : [])),
  ];
}

/**
 * A piece's name and picture of moves, and what it turns into.
 * @type {(variant: Variant, piece: string) => HTMLElement}
 */
export function pieceCard(variant, piece) {
  const picture = h("img", { alt: t("howItMoves", { name: capitalised(pieceName(variant, piece)) }) });
  const caption = h("figcaption", {}, describe(variant, piece));
  return h("figure", "piece-card", showArt(picture, cardArt(variant, piece.toUpperCase())), caption);
}

/** Shows the card of whichever piece was last pointed at. */
export class Guide {
  element = h("div", "guide", h("p", "muted", t("pointAtPiece")));
  /** The same in a line or two, for beside a phone's board. Screen readers have the card. */
  line = h("div", { class: "piece-line", "aria-hidden": true }, h("p", {}, t("pointAtPiece")));
  #piece = "";

  /** @param {Variant} variant */
  constructor(variant) {
    this.variant = variant;
  }

  /**
   * @param {string} piece
   * @param {string} [_place]
   */
  show(piece, _place) {
    if (piece === this.#piece) return;
    this.#piece = piece;
    this.redraw();
  }

  /** Draws the card anew, as after a change of the piece set. */
  redraw() {
    const [variant, piece] = [this.variant, this.#piece];
    if (!piece) return;
    fill(this.element, pieceCard(variant, piece));
    fill(this.line, pieceImage(pieceArt(variant, piece.toUpperCase())), h("p", {}, describe(variant, piece)));
  }
}
