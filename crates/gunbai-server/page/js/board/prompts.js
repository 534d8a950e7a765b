// The board's questions and remarks: a note under it, and the choice of a face.

/** @import { Move } from "../net/types.js" */
/** @import { Surface } from "./surface.js" */

import { t } from "../texts/index.js";
import { capitalised, pieceName } from "../texts/phrases.js";
import { fill, h, set } from "../ui/dom.js";
import { pieceImage } from "./art.js";

const REFUSAL_MS = 6000;

/** One line under the board. */
export class Note {
  element = h("div", { class: "note", role: "status" });
  #timer = 0;

  /**
   * Asks something until the note is cleared.
   * @param {string} question
   * @param {HTMLElement[]} buttons
   */
  ask(question, ...buttons) {
    this.clear();
    fill(this.element, h("div", "question", h("strong", {}, question), buttons));
  }

  /**
   * Says for a while why a move was refused.
   * @param {{headline: string, detail: string}} why
   * @param {() => void} onfade
   */
  refuse({ headline, detail }, onfade) {
    this.clear();
    fill(this.element, h("div", "refusal", h("strong", {}, headline), detail && h("span", {}, capitalised(detail))));
    this.#timer = setTimeout(onfade, REFUSAL_MS);
  }

  /** Takes the note away. */
  clear() {
    clearTimeout(this.#timer);
    fill(this.element);
  }
}

/**
 * Lays the faces that a piece may show over its target square, the promoted one first.
 * @param {Surface} surface
 * @param {Move[]} moves
 * @param {(move: Move | undefined) => void} choose Called with nothing if the user backs out.
 * @returns {HTMLElement} For the caller to remove.
 */
export function askFace(surface, moves, choose) {
  const { variant } = surface;
  const ordered = moves.toSorted((a, b) => Number(b.promotes) - Number(a.promotes));
  const buttons = ordered.map((move) => {
    const face = move.becomes ?? move.piece;
    const label = move.drop ? capitalised(pieceName(variant, face)) : t(move.promotes ? "promote" : "keepFace");
    return h("button", { type: "button", onclick: () => choose(move) }, pieceImage(surface.art(face)), label);
  });
  const { x, y } = surface.centre(moves[0].to);
  const group = h("div", { role: "group", "aria-label": t("chooseFace"), "--x": x, "--y": y }, buttons);
  const veil = h("div", "faces", group);
  set(veil, {
    onclick: (/** @type {Event} */ event) => event.target === veil && choose(undefined),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      buttons[(buttons.findIndex((button) => button === event.target) + 1) % buttons.length].focus();
    },
  });
  surface.field.append(veil);
  buttons[0].focus({ preventScroll: true });
  return veil;
}
