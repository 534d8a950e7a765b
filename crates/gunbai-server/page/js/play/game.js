// A game in progress, as a player or a spectator sees it. The app keeps the game; this only shows it.

/** @import { Failure } from "../net/api.js" */
/** @import { GameState, Move, TableMessage, Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Send } from "./status.js" */

import { Board } from "../board/board.js";
import { SIDES, opponent } from "../board/pieces.js";
import { OFFLINE, Refused, address } from "../net/api.js";
import { GameSocket } from "../net/sockets.js";
import { preferences } from "../preferences.js";
import { failure, go } from "../router.js";
import { t } from "../texts/index.js";
import { gameName, spokenMove } from "../texts/phrases.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce, report, toast } from "../ui/messages.js";
import { labelMoves } from "../ui/openings.js";
import { playSound } from "../ui/sound.js";
import { boardTools, markCurrent, moveBox, moveButton, stepper, table } from "../ui/table.js";
import { Seat } from "./seat.js";
import { controls, headline } from "./status.js";

class Game {
  /** @type {Move[]} */
  #moves = [];
  /** @type {number | null} The earlier position that the user is looking at, as a number of moves. */
  #browsing = null;
  #received = 0;
  #online = true;
  #list = moveBox();
  #headline = h("div", { class: "headline", tabindex: -1 });
  #controls = h("div", "stack");
  #state;
  #send;
  #board;
  #seats;

  /**
   * @param {Variant} variant
   * @param {GameState} state
   * @param {Send} send
   * @param {AbortSignal} signal
   */
  constructor(variant, state, send, signal) {
    this.#state = state;
    this.#send = send;
    this.#board = new Board(
      variant,
      (move) => send({ type: "move", move, ply: this.#moves.length }),
      signal,
      state.you[0],
    );
    this.#seats = [new Seat(signal), new Seat(signal)];
    const steps = stepper((plies) => this.#browse((this.#browsing ?? this.#moves.length) + plies), signal);
    const tools = boardTools(this.#board, signal, () => this.#drawSeats());
    const title = h("h1", "unseen", gameName(variant));
    const status = h("div", "stack status", this.#headline, this.#controls);
    const panel = h("div", "card", title, status, h("div", "bar", steps), this.#list, this.#board.guide.element, tools);
    const [above, below] = this.#seats.map((seat) => seat.element);
    this.element = table("game", this.#board.surface, { above, below, panel });
    this.#update(state, true);
    const [mine] = state.you.map((side) => state.players[SIDES.indexOf(side)]);
    if (mine?.kind === "friend" && !mine.name && preferences.name) send({ type: "name", name: preferences.name });
  }

  /** @param {TableMessage} message */
  receive(message) {
    const board = this.#board;
    if (message.type === "state") this.#update(message, false);
    if (message.type === "view" && message.ply === this.#browsing)
      board.show(message.view, [], message.view.ply === (board.view?.ply ?? 0) + 1);
    if (message.type === "declined") toast(t("declined"));
    if (message.type === "hint") this.#hint(message.move);
    if (message.type !== "error") return;
    if (message.error.rule) return board.refuse(message.error);
    this.#browse(Infinity);
    report(new Refused(message.error));
  }

  /** Shows that the socket is closed, until the next state comes. */
  lose() {
    this.#online = false;
    this.#browse(Infinity);
    this.#drawStatus();
  }

  /** @param {Move} move */
  #hint(move) {
    if (!this.#state.view.moves.some((legal) => legal.move === move.move)) return;
    this.#browse(Infinity);
    this.#board.setArrows([{ ...move, tone: "good" }]);
    announce(`${t("hint")}: ${spokenMove(this.#board.variant, move)}`);
  }

  /** @type {(state: GameState, first: boolean) => void} */
  #update(state, first) {
    const [before, board] = [this.#state, this.#board];
    const length = state.keep + state.moves.length;
    const played = !first && length === this.#moves.length + 1;
    if (length !== this.#moves.length || state.you.join() !== before.you.join()) this.#browsing = null;
    if (state.you.join() !== before.you.join()) board.turnTo(state.you[0] ?? "first");
    if (!first && length < this.#moves.length) announce(t("takenBack"));
    this.#state = state;
    this.#received = performance.now();
    this.#online = true;
    this.#list.classList.toggle("second-first", (state.keep > 0 ? this.#moves : state.moves)[0]?.side === "second");
    this.#moves.length = state.keep;
    while (this.#list.childElementCount > state.keep) this.#list.lastElementChild?.remove();
    for (const move of state.moves) {
      const ply = this.#moves.push(move);
      this.#list.append(moveButton(board.variant, ply, move, () => this.#browse(ply)));
    }
    const labels = labelMoves(state.view.names, (ply) => this.#list.children[ply - 1]);
    if (this.#browsing === null) this.#browse(Infinity, played);
    if (played) labels.forEach(announce);
    this.#drawSeats();
    this.#drawStatus();
    if (!first) this.#tellNews(before, state);
  }

  /** @type {(before: GameState, state: GameState) => void} */
  #tellNews(before, state) {
    const { result } = state.view;
    if (result && !before.view.result) {
      playSound(result.winner && state.you.includes(result.winner) ? "success" : "end");
      announce(this.#headline.innerText);
    }
    const offered = state.offer && !before.offer && !state.you.includes(state.offer.by);
    if (offered) announce(this.#controls.querySelector(".offer strong")?.textContent ?? "");
    if (offered || (before.waiting && !state.waiting)) playSound("check");
  }

  /** @type {(wanted: number, played?: boolean) => void} */
  #browse(wanted, played = false) {
    const ply = Math.max(0, Math.min(this.#moves.length, wanted));
    const { view, you, can } = this.#state;
    const known = ply === this.#browsing;
    this.#browsing = ply < this.#moves.length ? ply : null;
    if (this.#browsing === null) this.#board.show(view, this.#online && can.includes("move") ? you : [], played);
    else if (!known) this.#send({ type: "view", ply });
    this.#list.parentElement?.classList.toggle("browsing", this.#browsing !== null);
    markCurrent(this.#list, this.#list.children[ply - 1]);
  }

  #drawSeats() {
    const { variant, surface } = this.#board;
    [opponent(surface.bottom), surface.bottom].forEach((side, index) =>
      this.#seats[index].draw(variant, this.#state, side, this.#received),
    );
  }

  #drawStatus() {
    const { variant } = this.#board;
    const [title, detail] = this.#online ? headline(variant, this.#state) : [t("reconnecting"), t("gameIsKept")];
    fill(this.#headline, h("h2", {}, title), detail && h("p", {}, detail));
    this.#headline.classList.toggle("over", this.#state.view.result !== null);
    refill(this.#controls, this.#online && controls(variant, this.#state, this.#send));
  }
}

/** @type {Map<string, string>} By token, a move that was made on the first screen and is yet to be sent. */
const firstMoves = new Map();

/**
 * Goes to a game that has just been set up.
 * @param {string} token
 * @param {string} [move] To play on arriving.
 */
export function enterGame(token, move) {
  if (move) firstMoves.set(token, move);
  go(address`#/game/${token}`);
}

/** @type {Screen} */
export function gameScreen({ path: [token = "-"], signal }) {
  return new Promise((resolve) => {
    /** @type {Game | undefined} */
    let game;
    /** @type {Failure} */
    let fault = { code: "not-found", message: "" };
    const holder = h("div");
    /** @param {HTMLElement} content */
    const show = (content) => resolve(fill(holder, content));
    const listener = {
      /** @param {TableMessage} message */
      message(message) {
        if (message.type === "error") fault = message.error;
        if (game) game.receive(message);
        else if (message.type === "state" && message.variant)
          game = new Game(message.variant, message, (reply) => socket.send(reply), signal);
        const move = firstMoves.get(token);
        // The game shows only once that move is answered, or its piece would be seen to jump back.
        if (move && message.type === "state" && firstMoves.delete(token))
          socket.send({ type: "move", move, ply: message.moves.length });
        else if (game && !game.element.parentNode) show(game.element);
      },
      /** @param {boolean} forGood */
      lost(forGood) {
        if (game && !forGood) game.lose();
        else show(failure(new Refused(forGood ? fault : OFFLINE)));
      },
    };
    const socket = new GameSocket(token, listener, signal);
  });
}
