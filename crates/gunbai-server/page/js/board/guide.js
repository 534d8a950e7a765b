// The card that shows how a piece moves.

/** @import { Passing, Variant } from "../net/types.js" */

import { preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { capitalised, pieceName } from "../texts/phrases.js";
import { fill, h } from "../ui/dom.js";
import { cardArt, pieceArt, pieceImage, showArt } from "./art.js";
import { isDark, kindOf } from "./pieces.js";

/** @type {(passing: Passing) => string} */
function passingText({ way, friends }) {
  if (friends === null) return t(`${way}-any`);
  return friends === 0 && way !== "slide" ? t(`${way}-none`) : t(`${way}-some`, { n: friends });
}

/**
 * A piece's name, and then what the picture of its moves does not show.
 * @type {(variant: Variant, piece: string, onDark: boolean) => HTMLElement[]}
 */
function describe(variant, piece, onDark) {
  const about = kindOf(variant, piece);
  const { kanji, promotesTo, promotedFrom, royal, cannotTake, safeFrom } = about;
  const name = capitalised(pieceName(variant, piece));
  const names = (/** @type {string[]} */ ...kinds) => kinds.map((kind) => pieceName(variant, kind)).join(", ");
  const facts = [
    about.mindsColour && t(onDark ? "onDarkSquare" : "onLightSquare"),
    promotesTo && t("promotesTo", { piece: names(promotesTo) }),
    !promotesTo && promotedFrom && t("promotedFrom", { piece: names(promotedFrom) }),
    royal && t("royal"),
    royal && /^[玉王]/.test(kanji) && preferences.pieces === "kanji" && t("twoKings"),
    cannotTake.length > 0 && t("cannotTake", { pieces: names(...cannotTake) }),
    safeFrom.length > 0 && t("safeFrom", { pieces: names(...safeFrom) }),
    ...about.passing.map(passingText),
  ];
  return [
    h("strong", {}, name, kanji && kanji !== name && [" ", h("span", { lang: "ja" }, kanji)]),
    ...facts.flatMap((fact) => (fact ? h("span", {}, fact) : [])),
  ];
}

/**
 * A piece's picture of moves, with its description.
 * @param {Variant} variant
 * @param {string} piece
 * @param {boolean} [onDark] Only for a piece that minds the colour of its square.
 * @returns {HTMLElement}
 */
export function pieceCard(variant, piece, onDark = false) {
  const picture = h("img", { alt: t("howItMoves", { name: capitalised(pieceName(variant, piece)) }) });
  const caption = h("figcaption", {}, describe(variant, piece, onDark));
  return h("figure", "piece-card", showArt(picture, cardArt(variant, piece.toUpperCase(), onDark)), caption);
}

/** Shows the card of whichever piece was last pointed at. */
export class Guide {
  element = h("div", "guide");
  /** The same in a line or two, for beside a phone's board. Screen readers have the card. */
  line = h("div", { class: "piece-line", "aria-hidden": true });
  #kind = "";
  #onDark = false;

  /** @param {Variant} variant */
  constructor(variant) {
    this.variant = variant;
    this.clear();
  }

  /**
   * @param {string} piece
   * @param {string | null} [place] Where it stands.
   */
  show(piece, place) {
    const { kind, mindsColour } = kindOf(this.variant, piece);
    const onDark = mindsColour && isDark(this.variant, place ?? "");
    if (kind === this.#kind && onDark === this.#onDark) return;
    [this.#kind, this.#onDark] = [kind, onDark];
    this.redraw();
  }

  /** Shows no piece, until one is pointed at. */
  clear() {
    this.#kind = "";
    fill(this.element, h("p", "muted", t("pointAtPiece")));
    fill(this.line, h("p", {}, t("pointAtPiece")));
  }

  /** Draws the card anew, as after a change of the piece set. */
  redraw() {
    const [variant, kind, onDark] = [this.variant, this.#kind, this.#onDark];
    if (!kind) return;
    fill(this.element, pieceCard(variant, kind, onDark));
    fill(this.line, pieceImage(pieceArt(variant, kind)), h("p", {}, describe(variant, kind, onDark)));
  }
}
