// The position editor. Any arrangement can be made; the app says whether play can start from it.

/** @import { Menu, Placement, Side, Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { pieceArt, pieceImage } from "../board/art.js";
import { listen } from "../board/gestures.js";
import { SIDES, handPiece, kindOf, opponent, pieceOf, sideOf, sideToken } from "../board/pieces.js";
import { Surface } from "../board/surface.js";
import { address, call, fetchChosenVariant, fetchMenu, fetchView, newestOnly } from "../net/api.js";
import { watchPreferences } from "../preferences.js";
import { go } from "../router.js";
import { detailText } from "../texts/detail-text.js";
import { t } from "../texts/index.js";
import { capitalised, ownedPieceName, sideName } from "../texts/phrases.js";
import { button, choices, field, iconButton, toggle } from "../ui/controls.js";
import { fill, h, refill, set } from "../ui/dom.js";
import { gamePicker } from "../ui/game-picker.js";
import { announce, copy, report } from "../ui/messages.js";
import { table } from "../ui/table.js";

/** @typedef {Placement & {turn: Side, ply: number, rest: boolean}} Setup */

class Editor {
  /** @type {Setup[]} Every state so far, for undoing. */
  #history = [];
  /** @type {string} `move`, `remove`, or the piece to place. */
  #tool = "move";
  /** @type {string | undefined} */
  #selected;
  #palette = h("div", { class: "palette", "data-repeats": true, role: "group", "aria-label": t("pieces") });
  /** @type {HTMLInputElement} */
  #text = h("input", { spellcheck: "false", onchange: () => this.load(this.#text.value) });
  #faults = h("ul", { class: "fault", "aria-live": "polite" });
  #rest = toggle(t("defenderHoldsRest"), false, (rest) => this.#change((setup) => (setup.rest = rest)));
  #advice = h("p", { class: "muted small", hidden: true }, t("lacksRest"));
  #onward;
  #turn;
  #surface;
  #newest;
  #signal;

  /**
   * @param {Menu} menu
   * @param {Variant} variant
   * @param {AbortSignal} signal
   */
  constructor(menu, variant, signal) {
    const surface = (this.#surface = new Surface(variant, "first"));
    this.#newest = newestOnly(signal);
    this.#signal = signal;
    surface.element.classList.add("editable");
    listen(surface, {
      tap: (place) => this.#tap(place),
      lift: (place) => surface.pieceAt(place) !== undefined,
      drop: (from, to) => (from === to ? this.#tap(from) : this.#carry(from, to)),
      cancel: () => this.#select(undefined),
      sketch: (from, to) => from === to && this.#cycle(from),
    });
    this.#turn = choices(
      t("sideToMove"),
      SIDES.map((side) => [side, sideToken(variant, side), sideName(variant, side)]),
      "first",
      (turn) =>
        this.#change((setup) => {
          setup.turn = turn;
          // The rest goes to the new defender.
          if (setup.rest) setup.hands.reverse();
        }),
    );
    /** @param {string} screen */
    const take = (screen) => go(screen + address`?variant=${variant.id}&position=${this.#text.value}`);
    this.#onward = [
      button(t("studyThis"), () => take("#/study"), { class: "primary", icon: "search" }),
      button(t("playFromHere"), () => take("#/"), { icon: "play" }),
    ];
    const actions = [
      button(t("startPosition"), () => this.load("startpos"), { icon: "again" }),
      button(
        t("clearBoard"),
        () => this.#change((setup) => Object.assign(setup, { board: {}, hands: [{}, {}], ply: 0 })),
        {
          icon: "grid",
        },
      ),
      button(t("undo"), () => this.#undo(), { icon: "undo", "data-repeats": true }),
      button(t("flip"), () => surface.turnTo(opponent(surface.bottom)), { icon: "flip", "data-repeats": true }),
    ];
    const above = h(
      "div",
      "stack",
      h("h1", {}, t("positionEditor")),
      gamePicker(menu, variant.id, (id) => id !== variant.id && go(address`#/editor?variant=${id}`)),
    );
    const position = h(
      "div",
      "row bottom",
      field(t("position"), this.#text),
      iconButton("copy", t("copy"), () => copy(this.#text.value)),
    );
    const panel = h(
      "div",
      "card stack",
      this.#palette,
      h("p", "muted small", t("editorHelp")),
      h("div", "actions", actions),
      this.#turn,
      variant.handOrder.length > 0 && [this.#rest, this.#advice],
      position,
      this.#faults,
      h("div", "row wrap even", this.#onward),
    );
    this.element = table("editor", surface, { above, panel, prompts: [this.#palette, this.#faults] });
    this.#drawPalette();
    const redraw = () => {
      this.#drawPalette();
      surface.draw(surface.placement);
    };
    watchPreferences(["pieces"], redraw, signal);
  }

  /** @param {string} position */
  async load(position) {
    const { board, hands, turn, ply } = await fetchView(this.#surface.variant, position);
    await this.show({ board, hands, turn, ply, rest: false });
  }

  /** @param {Setup} setup */
  async show(setup) {
    this.#history.push(setup);
    await this.#draw();
  }

  #drawPalette() {
    const { variant } = this.#surface;
    /** @type {(tool: string, control: HTMLElement) => HTMLElement} */
    const pressed = (tool, control) => set(control, { "aria-pressed": tool === this.#tool, "data-tool": tool });
    /** @param {string} tool */
    const take = (tool) => {
      this.#tool = tool === this.#tool ? "move" : tool;
      this.#select(undefined);
      this.#drawPalette();
    };
    const rows = SIDES.map((side) =>
      variant.pieces.map(({ kind }) => {
        const piece = pieceOf(kind, side);
        const name = ownedPieceName(variant, piece);
        const attributes = {
          type: "button",
          class: "plain",
          title: name,
          "aria-label": name,
          "data-id": piece,
          onclick: () => take(piece),
        };
        return pressed(piece, h("button", attributes, pieceImage(pieceArt(variant, piece))));
      }),
    );
    const tools = [
      pressed(
        "move",
        button(t("moveTool"), () => take("move"), { icon: "pointer", title: t("moveTool") }),
      ),
      pressed(
        "remove",
        button(t("removeTool"), () => take("remove"), { icon: "bin", title: t("removeTool") }),
      ),
    ];
    const scrolled = this.#palette.querySelector(".stock")?.scrollTop ?? 0;
    refill(
      this.#palette,
      h("div", "row even", tools),
      h(
        "div",
        "stock",
        rows.map((row) => h("div", {}, row)),
      ),
    );
    this.#palette.querySelector(".stock")?.scrollTo(0, scrolled);
  }

  /** @param {string | undefined} place */
  #select(place) {
    this.#selected = place;
    this.#surface.highlight("selected", place ? [place] : []);
  }

  /** @param {string} place */
  #tap(place) {
    const [tool, selected, piece] = [this.#tool, this.#selected, this.#surface.pieceAt(place)];
    const inHand = handPiece(place);
    if (tool === "remove" || (tool === piece && !inHand)) this.#carry(place, undefined);
    else if (tool !== "move") this.#change((setup) => this.#put(setup, place, inHand ?? tool));
    else if (selected && selected !== place) this.#carry(selected, place);
    else if (inHand && (selected || !piece)) this.#change((setup) => this.#put(setup, place, inHand));
    else if (selected) this.#cycle(place);
    else this.#select(piece && place);
  }

  /**
   * Turns a piece over, or if it has been, gives it to the other side.
   * @param {string} square
   */
  #cycle(square) {
    const piece = this.#surface.placement.board[square];
    if (!piece) return;
    const { kind, promotesTo, promotedFrom } = kindOf(this.#surface.variant, piece);
    const turned =
      promotesTo && !promotedFrom
        ? pieceOf(promotesTo, sideOf(piece))
        : pieceOf(promotedFrom ?? kind, opponent(sideOf(piece)));
    this.#change((setup) => (setup.board[square] = turned));
    this.#select(square);
  }

  /** @type {(from: string, to: string | undefined) => void} */
  #carry(from, to) {
    const piece = this.#surface.pieceAt(from);
    if (!piece) return;
    this.#change((setup) => {
      if (handPiece(from)) setup.hands[SIDES.indexOf(sideOf(piece))][piece.toUpperCase()] -= 1;
      else delete setup.board[from];
      if (to) this.#put(setup, to, piece);
    });
  }

  /**
   * Puts a piece on a square, or into the hand that a slot belongs to.
   * @type {(setup: Setup, place: string, piece: string) => void}
   */
  #put(setup, place, piece) {
    const { variant } = this.#surface;
    const slot = handPiece(place);
    if (!slot) return void (setup.board[place] = piece);
    const { kind, promotedFrom, promotesTo } = kindOf(variant, piece);
    const held = [kind, promotedFrom, promotesTo].find((face) => face && variant.handOrder.includes(face));
    const hand = setup.hands[SIDES.indexOf(sideOf(slot))];
    if (held) hand[held] = (hand[held] ?? 0) + 1;
  }

  /** @param {(setup: Setup) => unknown} edit */
  #change(edit) {
    const setup = structuredClone(this.#history[this.#history.length - 1]);
    edit(setup);
    this.#history.push(setup);
    this.#draw();
    announce(this.#surface.element.querySelector(":focus")?.ariaLabel ?? "");
  }

  #undo() {
    if (this.#history.length > 1) this.#history.pop();
    this.#draw();
  }

  async #draw() {
    const { variant } = this.#surface;
    const setup = this.#history[this.#history.length - 1];
    this.#select(undefined);
    this.#surface.draw(setup);
    for (const radio of this.#turn.querySelectorAll("input")) radio.checked = radio.value === setup.turn;
    for (const control of this.#onward) control.disabled = true;
    for (const box of this.#rest.querySelectorAll("input")) box.checked = setup.rest;
    // An address cannot hold a faulty position, so a reload and Back find the arrangement here.
    if (!this.#signal.aborted) history.replaceState({ setup }, "");
    const answer = await this.#newest(call("setup", { variant: variant.id, ...setup })).catch(report);
    if (!answer) {
      this.#text.value = "";
      return void fill(
        this.#faults,
        h(
          "li",
          {},
          button(t("tryAgain"), () => this.#draw()),
        ),
      );
    }
    const { position, faults, hands, lacksRest } = answer;
    this.#surface.draw(Object.assign(setup, { hands }));
    this.#advice.hidden = !lacksRest;
    this.#text.value = position;
    fill(
      this.#faults,
      faults.map((fault) => h("li", {}, capitalised(detailText(fault)))),
    );
    for (const control of this.#onward) control.disabled = faults.length > 0;
    if (faults.length === 0)
      history.replaceState({ setup }, "", address`#/editor?variant=${variant.id}&position=${position}`);
  }
}

/** @type {Screen} */
export async function editorScreen({ query, signal }) {
  const menu = await fetchMenu();
  const editor = new Editor(menu, await fetchChosenVariant(menu, query.get("variant")), signal);
  const position = query.get("position") || "startpos";
  /** @param {unknown} error A bad position in the address leaves the editor usable. */
  const startAfresh = (error) => editor.load("startpos").then(() => report(error));
  await (history.state?.setup ? editor.show(history.state.setup) : editor.load(position).catch(startAfresh));
  return editor.element;
}
