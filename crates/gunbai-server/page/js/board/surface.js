// Draws squares, pieces and hands. It reacts to nothing: `Board` and the editor do that.

/** @import { Placement, Side, Variant } from "../net/types.js" */
/** @import { ArtName } from "./art.js" */
/** @import { Point } from "./backdrop.js" */

import { t } from "../texts/index.js";
import { gameName, ownedPieceName, sideName } from "../texts/phrases.js";
import { fill, h, set, svg } from "../ui/dom.js";
import { pieceArt, pieceImage } from "./art.js";
import { backdrop } from "./backdrop.js";
import { SIDES, handPiece, handPlace, opponent, pieceOf, sideOf } from "./pieces.js";

/** The highlights that a screen reader also hears. */
const SPOKEN = /** @type {const} */ (["target", "capture", "shot", "check", "threatened", "marked"]);

export class Surface {
  /** @type {Map<string, HTMLElement>} Every place's element. */
  places = new Map();
  /** @type {Map<string, Point>} The top left corner of every square. */
  points = new Map();
  /** @type {Placement} */
  placement = { board: {}, hands: [{}, {}] };
  /** @type {Side} */
  bottom = "first";
  /** @type {Map<string, string[]>} */
  #highlights = new Map();

  /**
   * @param {Variant} variant
   * @param {Side} bottom
   */
  constructor(variant, bottom) {
    this.variant = variant;
    this.grid = h("div", { class: "squares", role: "grid", "aria-label": t("board", { game: gameName(variant) }) });
    const layer = { viewBox: `0 0 ${variant.width} ${variant.height}`, "aria-hidden": true };
    /** For what is drawn under the pieces, and over them. */
    this.underlay = svg("svg", { class: "overlay under", ...layer });
    this.overlay = svg("svg", { class: "overlay", ...layer });
    this.field = h("div", "playing-field");
    this.element = h("div", { class: `board ${variant.checkered ? "checkered" : "wooden"}` });
    /** For words about what happens on the board. The layout finds them a place. */
    this.remarks = h("div", "remarks");
    this.turnTo(bottom);
  }

  /**
   * Builds the board as `bottom` sees it. The keyboard stays on its square.
   * @param {Side} bottom
   */
  turnTo(bottom) {
    const { variant } = this;
    const flipped = bottom === "second";
    const focused = [...this.places].find(([, element]) => element === document.activeElement)?.[0];
    const entry = this.grid.querySelector('[tabindex="0"]')?.getAttribute("data-place");
    this.bottom = bottom;
    this.element.dataset.bottom = bottom;
    this.places.clear();
    this.points.clear();
    const rows = flipped ? variant.squares.toReversed().map((row) => row.toReversed()) : variant.squares;
    const cells = rows.map((row, y) => row.map((square, x) => this.#cell(square, { x, y })));
    fill(this.grid, ...cells.map((row) => h("div", { role: "row" }, row)));
    const corner = this.grid.querySelector(":scope > :last-child > [data-place]");
    (this.places.get(entry ?? "") ?? corner)?.setAttribute("tabindex", "0");
    fill(this.field, backdrop(variant, [...this.points.values()], flipped), this.grid, this.underlay, this.overlay);
    fill(this.element, this.#hand(opponent(bottom), "far"), this.field, this.#hand(bottom, "near"));
    this.draw(this.placement);
    for (const [name, places] of this.#highlights) this.highlight(name, places);
    if (focused) this.places.get(focused)?.focus({ preventScroll: true });
  }

  /** @type {(square: string | null, point: Point) => HTMLElement} */
  #cell(square, point) {
    if (square === null) return h("div", { role: "gridcell", "aria-label": t("noSquare") });
    const cell = h("div", { role: "gridcell", class: "place", "data-place": square, tabindex: -1 });
    this.places.set(square, cell);
    this.points.set(square, point);
    return cell;
  }

  /** @type {(side: Side, where: "near" | "far") => HTMLElement | null} */
  #hand(side, where) {
    const slots = this.variant.handOrder.map((kind) => {
      const place = handPlace(pieceOf(kind, side));
      const slot = h("button", { type: "button", class: "place", "data-place": place });
      this.places.set(place, slot);
      return slot;
    });
    const label = t("hand", { side: sideName(this.variant, side) });
    return slots.length ? h("div", { class: `hand ${where}`, role: "group", "aria-label": label }, slots) : null;
  }

  /**
   * How many of `piece` its owner holds.
   * @type {(piece: string) => number}
   */
  held(piece) {
    return this.placement.hands[SIDES.indexOf(sideOf(piece))][piece.toUpperCase()] ?? 0;
  }

  /** @type {(place: string) => string | undefined} */
  pieceAt(place) {
    const piece = handPiece(place);
    if (piece === undefined) return this.placement.board[place];
    return this.held(piece) > 0 ? piece : undefined;
  }

  /** @type {(piece: string) => ArtName} */
  art(piece) {
    return pieceArt(this.variant, piece, this.bottom);
  }

  /**
   * Shows `placement`, touching only the pictures that change.
   * @param {Placement} placement
   */
  draw(placement) {
    this.placement = placement;
    for (const [place, element] of this.places) {
      const inHand = handPiece(place);
      const piece = inHand ?? placement.board[place];
      const art = piece ? this.art(piece) : undefined;
      if (element.firstElementChild?.getAttribute("data-art") !== art) fill(element, art && pieceImage(art));
      const count = inHand ? this.held(inHand) : null;
      set(element, {
        "data-piece": piece,
        "data-count": count,
        disabled: count === 0 && !this.element.matches(".editable"),
      });
      this.#label(place, element);
    }
  }

  /**
   * Gives the class `name` to these places and no others.
   * @param {string} name
   * @param {string[]} places
   */
  highlight(name, places) {
    const before = this.#highlights.get(name) ?? [];
    const after = new Set(places);
    this.#highlights.set(name, places);
    for (const place of [...before, ...after]) {
      const element = this.places.get(place);
      if (!element) continue;
      element.classList.toggle(name, after.has(place));
      if (name === "selected")
        set(element, { [handPiece(place) ? "aria-pressed" : "aria-selected"]: after.has(place) });
      if (SPOKEN.some((spoken) => spoken === name)) this.#label(place, element);
    }
  }

  /** @type {(place: string, element: HTMLElement) => void} */
  #label(place, element) {
    const inHand = handPiece(place);
    const piece = inHand ?? this.placement.board[place];
    const name = piece && ownedPieceName(this.variant, piece);
    const states = SPOKEN.filter((state) => element.classList.contains(state)).map((state) => t(`square-${state}`));
    const parts = inHand ? [name, t("inHand", { n: this.held(inHand) })] : [place, name];
    element.setAttribute("aria-label", [...parts, ...states].filter(Boolean).join(", "));
  }

  /**
   * The middle of a square, in squares from the top left.
   * @type {(square: string) => Point}
   */
  centre(square) {
    const { x, y } = this.points.get(square) ?? { x: 0, y: 0 };
    return { x: x + 0.5, y: y + 0.5 };
  }
}
