// A board on which to play: it shows a view from the app and lets the user pick one of its moves.

/** @import { Failure } from "../net/api.js" */
/** @import { Move, Side, Variant, View } from "../net/types.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Arrow } from "./shapes.js" */

import { preferences, watchPreferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { explain, ownedPieceName, spokenMove } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { fill, set, svg } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { listen } from "./gestures.js";
import { Guide } from "./guide.js";
import { handPiece, opponent, sideOf } from "./pieces.js";
import { Note, askFace } from "./prompts.js";
import { after, answer, answerFor, attempt, isPass, midway, select } from "./selection.js";
import { animate, drawArrow, traces } from "./shapes.js";
import { Surface } from "./surface.js";

export class Board {
  /** @type {View | undefined} */
  view;
  /** @type {readonly Side[]} */
  #movers = [];
  /** @type {Selection | null} */
  #selection = null;
  /** @type {Move | undefined} The user's move, shown before the app has confirmed it. */
  #pending;
  /** @type {HTMLElement | undefined} */
  #faces;
  /** @type {Arrow[]} */
  #arrows = [];
  /** @type {Arrow[]} */
  #sketches = [];
  #layer = svg("g");
  #note = new Note();
  #onmove;

  /**
   * @param {Variant} variant
   * @param {(move: string) => unknown} onmove Gets illegal tries too, so that the app can say why they
   *   fail. It must lead to `show` or `refuse`.
   * @param {AbortSignal} signal
   * @param {Side} [bottom]
   */
  constructor(variant, onmove, signal, bottom = "first") {
    this.variant = variant;
    this.surface = new Surface(variant, bottom);
    this.guide = new Guide(variant);
    this.#onmove = onmove;
    this.surface.overlay.append(this.#layer);
    this.surface.remarks.append(this.#note.element, this.guide.line);
    this.surface.remarks.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
    listen(this.surface, {
      tap: (place) => this.#tap(place),
      lift: (place) => this.#lift(place),
      drop: (from, to) => to !== from && (to ? this.#answer(to, false) : this.#select(null)),
      cancel: () => this.#select(null),
      point: (place) => this.#point(place),
      sketch: (from, to) => this.#sketch(from, to),
    });
    watchPreferences(["pieces", "threats"], () => this.#draw(), signal);
    watchPreferences(["pieces"], () => this.guide.redraw(), signal);
  }

  /**
   * Shows a position.
   * @param {View} view
   * @param {readonly Side[]} movers The sides that the user may move.
   * @param {boolean} [played] Whether its last move has just been made, and so is to be seen, heard and told.
   */
  show(view, movers, played = false) {
    const same = view.position === this.view?.position && view.ply === this.view.ply && !this.#pending;
    const seen = this.#pending !== undefined && this.#pending.move === view.last?.move;
    this.view = view;
    this.#movers = movers;
    this.#pending = undefined;
    if (same && this.#mayMove()) return this.#draw();
    if (!same) {
      this.#arrows = [];
      this.#sketches = [];
    }
    this.surface.highlight("reach", []);
    this.surface.highlight("reach-fire", []);
    this.#select(null);
    if (!played || !view.last) return;
    if (!seen) this.#perform(view.last, true);
    announce(spokenMove(this.variant, view.last));
  }

  /**
   * Takes back the user's try, says which rule refuses it, and marks the cause.
   * @param {Failure} fault
   */
  refuse(fault) {
    this.#pending = undefined;
    this.#select(null);
    this.surface.highlight("cause", fault.marks ?? []);
    this.#note.refuse(explain(fault), () => this.#select(null));
    playSound("refusal");
  }

  /** @param {Arrow[]} arrows They last until the position changes. */
  setArrows(arrows) {
    this.#arrows = arrows;
    /** @type {(all: Arrow[]) => SVGElement[]} */
    const drawn = (all) => all.map((arrow) => drawArrow(this.surface, arrow));
    fill(this.surface.underlay, drawn(traces(this.#pending ?? this.view?.last ?? null)));
    fill(this.#layer, drawn([...arrows, ...this.#sketches]));
  }

  /** @param {Side} bottom */
  turnTo(bottom) {
    if (bottom === this.surface.bottom) return;
    this.#select(null);
    this.surface.turnTo(bottom);
    this.setArrows(this.#arrows);
  }

  /** Gives the keyboard's focus to the square that last had it. */
  focus() {
    /** @type {HTMLElement | null} */ (this.surface.grid.querySelector('[tabindex="0"]'))?.focus();
  }

  /** @returns {boolean} */
  #mayMove() {
    return this.view !== undefined && !this.view.result && !this.#pending && this.#movers.includes(this.view.turn);
  }

  /** @type {(place: string) => boolean} */
  #isOwn(place) {
    const piece = this.surface.pieceAt(place);
    return piece !== undefined && this.#mayMove() && sideOf(piece) === this.view?.turn;
  }

  /** @param {string} place */
  #tap(place) {
    this.#point(place);
    if (this.#selection) return this.#answer(place, true);
    this.#select(this.#isOwn(place) ? select(this.view?.moves ?? [], place) : null);
  }

  /** @type {(place: string) => boolean} */
  #lift(place) {
    if (this.#selection && this.#selection.asks !== "target") return this.#selection.path.at(-1) === place;
    if (this.#isOwn(place)) this.#select(select(this.view?.moves ?? [], place));
    return this.#isOwn(place);
  }

  /** @type {(place: string, tapped: boolean) => void} */
  #answer(place, tapped) {
    const selection = this.#selection;
    if (!selection) return;
    const next = answer(selection, place);
    if (next) return this.#select(next, tapped);
    const another = tapped && place !== selection.source && this.#isOwn(place);
    if (another) return this.#select(select(this.view?.moves ?? [], place));
    this.#select(null);
    const backsOut = place === selection.source || selection.path.includes(place) || handPiece(place);
    if (!backsOut) this.#onmove(attempt(selection, place));
  }

  /** @type {(selection: Selection | null, slides?: boolean) => void} */
  #select(selection, slides = false) {
    const asked = this.#faces?.querySelector(":focus-visible") ?? this.#note.element.querySelector(":focus-visible");
    if (asked) this.focus();
    this.#faces?.remove();
    this.#note.clear();
    this.surface.highlight("cause", []);
    if (selection?.asks === "done") return this.#play(selection.moves[0], slides && selection.path.length === 1);
    this.#selection = selection;
    this.#draw();
    if (selection) this.#ask(selection);
  }

  /** @param {Selection} selection */
  #ask(selection) {
    const { asks, moves, source, path } = selection;
    /** @type {(move: Move | undefined) => void} */
    const choose = (move) => this.#select(move ? { ...selection, asks: "done", moves: [move] } : null);
    /** @type {(label: string, next: Selection | null) => HTMLElement[]} */
    const offer = (label, next) => (next ? [button(label, () => this.#select(next))] : []);
    const cancel = button(t("cancel"), () => choose(undefined));
    const pass = moves.find(isPass);
    if (asks === "face") this.#faces = askFace(this.surface, moves, choose);
    if (asks === "victim") this.#note.ask(t("chooseVictim"), ...offer(t("stay"), answer(selection, null)), cancel);
    if (asks === "second-step")
      this.#note.ask(t("secondStep"), ...offer(t("stopHere"), answer(selection, path[0])), cancel);
    if (asks !== "target") return;
    if (pass) this.#note.ask(t("mayPass"), ...offer(t("pass"), { ...selection, asks: "done", moves: [pass] }));
    const squares = [...new Set(moves.map((move) => answerFor(selection, move) ?? source))].join(", ");
    const piece = ownedPieceName(this.variant, this.surface.pieceAt(source) ?? "");
    announce(squares ? t("saysSelected", { piece, squares }) : t("saysStuck", { piece }));
  }

  /** @type {(move: Move, slides: boolean) => void} */
  #play(move, slides) {
    this.#selection = null;
    this.#pending = move;
    this.#draw();
    this.#perform(move, slides);
    this.#onmove(move.move);
  }

  /** @type {(move: Move, slides: boolean) => void} */
  #perform(move, slides) {
    animate(this.surface, move, slides);
    playSound(move.shot || move.breakthrough ? "shot" : move.takes.length > 0 ? "capture" : "move");
    if (move.check) playSound("check");
  }

  #draw() {
    const { view, surface } = this;
    if (!view) return;
    const [pending, selection] = [this.#pending, this.#selection];
    const last = pending ?? view.last;
    surface.draw(pending ? after(view, pending) : selection ? midway(view, selection) : view);
    surface.highlight(
      "last",
      last ? [last.from, last.via, last.to, last.victim].filter((square) => square !== null) : [],
    );
    surface.highlight("check", pending ? [] : view.check);
    surface.highlight(
      "movable",
      [...surface.places.keys()].filter((place) => this.#isOwn(place)),
    );
    set(surface.element, { "data-position": view.position, "data-ready": this.#mayMove() });
    this.#drawTargets();
    this.#drawThreats(view);
    this.setArrows(pending ? [] : this.#arrows);
  }

  #drawTargets() {
    const selection = this.#selection;
    /** @type {Record<string, string[]>} */
    const kinds = { target: [], capture: [], shot: [] };
    for (const move of selection?.moves ?? []) {
      const square = selection && answerFor(selection, move);
      if (!square || (isPass(move) && selection.asks === "target")) continue;
      const takes = move.takes.some((taken) => taken.square === square) && !selection.path.includes(square);
      kinds[move.shot || selection.asks === "victim" ? "shot" : takes ? "capture" : "target"].push(square);
    }
    for (const [name, squares] of Object.entries(kinds)) this.surface.highlight(name, squares);
    this.surface.highlight("selected", selection ? [selection.source, ...selection.path] : []);
    this.surface.element.classList.toggle("choosing", selection !== null);
  }

  /** @param {View} view */
  #drawThreats({ board, reach, threatened, turn }) {
    const on = preferences.threats && !this.#pending;
    const enemy = opponent(this.#movers.length > 1 ? turn : (this.#movers[0] ?? this.surface.bottom));
    const isEnemy = (/** @type {string} */ square) => sideOf(board[square] ?? "") === enemy;
    const fire = Object.entries(reach).flatMap(([square, { shots }]) => (isEnemy(square) ? shots : []));
    this.surface.highlight("fire", on ? fire : []);
    this.surface.highlight("threatened", on ? threatened : []);
    this.surface.highlight("prey", on ? threatened.filter(isEnemy) : []);
  }

  /** @param {string | undefined} place */
  #point(place) {
    const piece = place && this.surface.pieceAt(place);
    const reach = place && !this.#pending ? this.view?.reach[place] : undefined;
    this.surface.highlight("reach", reach ? [...reach.moves, ...reach.captures] : []);
    this.surface.highlight("reach-fire", reach?.shots ?? []);
    if (piece) this.guide.show(piece, place);
  }

  /** @type {(from: string, to: string) => void} */
  #sketch(from, to) {
    if (this.#selection || handPiece(from) || handPiece(to)) return this.#select(null);
    const others = this.#sketches.filter((arrow) => arrow.from !== from || arrow.to !== to);
    this.#sketches = others.length < this.#sketches.length ? others : [...others, { from, to, tone: "good" }];
    this.setArrows(this.#arrows);
  }
}
