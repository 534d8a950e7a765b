// A game in progress, as a player or a spectator sees it. The app keeps the game; this only shows it.

/** @import { Failure } from "../net/api.js" */
/** @import { GameState, Move, TableMessage, Tree, Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Send } from "./actions.js" */

import { Board } from "../board/board.js";
import { opponent } from "../board/pieces.js";
import { OFFLINE, Refused, address, call } from "../net/api.js";
import { GameSocket } from "../net/sockets.js";
import { failure, go } from "../router.js";
import { t } from "../texts/index.js";
import { gameName, spokenMove } from "../texts/phrases.js";
import { fill, h, refill } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { announce, report, toast } from "../ui/messages.js";
import { labelMoves } from "../ui/openings.js";
import { playSound } from "../ui/sound.js";
import { boardTools, markCurrent, moveBox, moveButton, stepper, table } from "../ui/table.js";
import { Actions } from "./actions.js";
import { explainDoubt } from "./doubt.js";
import { joinForm } from "./invitation.js";
import { ownSide } from "./players.js";
import { stepText } from "./rating.js";
import { Seat } from "./seat.js";
import { conditions, headline } from "./status.js";

/** @type {(variant: Variant, tree: Tree) => Promise<void>} */
async function saveRecord({ formats }, tree) {
  // Of the two kinds of KIF, this one can hold any name.
  const { name, text } = await call("export", { tree, format: formats.includes("kifu") ? "kifu" : "pgn" });
  download(name, new Blob([text]));
}

class Game {
  /** @type {Move[]} */
  #moves = [];
  /** @type {number | null} The earlier position that the user is looking at, as a number of moves. */
  #browsing = null;
  /** @type {string | undefined} The user's move, until the app has answered it. */
  #unanswered;
  /** What the game that has ended did to the user's rating. */
  #newRating = "";
  #received = 0;
  #online = true;
  #list = moveBox();
  #headline = h("div", { class: "headline", tabindex: -1 });
  #conditions = h("p", "conditions muted small");
  #prompt = h("div", "prompt");
  #claims = h("div", "claims row wrap even");
  #standing = h("div", "actions");
  #company = h("div", "row wrap even");
  #joinForm;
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
    this.#board = new Board(variant, (move) => this.move(move), signal, ownSide(state));
    this.#joinForm = joinForm(state, send);
    this.#seats = [new Seat(signal), new Seat(signal)];
    const steps = stepper((plies) => this.#browse((this.#browsing ?? this.#moves.length) + plies), signal);
    const tools = boardTools(this.#board, signal, () => this.#drawSeats());
    const title = h("h1", "unseen", gameName(variant));
    const prompts = [this.#headline, this.#prompt, this.#claims, this.#standing];
    const status = h("div", "stack status", this.#conditions, prompts, this.#company);
    const panel = h("div", "card", title, status, h("div", "bar", steps), this.#list, this.#board.guide.element, tools);
    const [above, below] = this.#seats.map((seat) => seat.element);
    this.element = table("game", this.#board.surface, { above, below, panel, prompts });
    this.#update(state, true);
  }

  /** @param {string} move */
  move(move) {
    this.#unanswered = move;
    this.#send({ type: "move", move, ply: this.#moves.length });
  }

  /** @param {TableMessage} message */
  receive(message) {
    const board = this.#board;
    if (message.type === "state") this.#update(message, false);
    if (message.type === "view" && message.ply === this.#browsing)
      board.show(message.view, [], message.view.ply === (board.view?.ply ?? 0) + 1);
    if (message.type === "declined" || message.type === "withdrawn") toast(t(message.type));
    if (message.type === "hint") this.#hint(message.move);
    if (message.type === "record") saveRecord(board.variant, message.tree);
    if (message.type !== "error") return;
    this.#unanswered = undefined;
    if (message.error.rule) return board.refuse(message.error);
    this.#browse(Infinity);
    report(new Refused(message.error));
  }

  /** Shows that the socket is closed, until the next state comes. */
  lose() {
    if (!this.#online) return;
    this.#online = false;
    this.#browse(Infinity);
    this.#drawControls();
    announce(t("reconnecting"));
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
    const stands = length === this.#moves.length && state.view.position === before.view.position;
    if (!stands || !state.can.includes("move")) this.#unanswered = undefined;
    if (this.#unanswered && !this.#online) this.move(this.#unanswered);
    if (before.doubt && !state.doubt) board.setArrows([]);
    if (!stands || (state.doubt && !before.doubt) || ownSide(state) !== ownSide(before)) this.#browsing = null;
    if (ownSide(state) !== ownSide(before)) board.turnTo(ownSide(state));
    if (!first && length < this.#moves.length) announce(t("takenBack"));
    if (!state.view.result) this.#newRating = "";
    this.#state = state;
    this.#received = performance.now();
    this.#online = true;
    this.#list.classList.toggle("second-first", (state.keep > 0 ? this.#moves : state.moves)[0]?.side === "second");
    this.#moves.length = state.keep;
    while (this.#list.childElementCount > state.keep) this.#list.lastElementChild?.remove();
    // A game may start from a position with a later number.
    const earlier = state.view.ply - length;
    for (const move of state.moves) {
      const ply = this.#moves.push(move);
      this.#list.append(moveButton(board.variant, earlier + ply, move, () => this.#browse(ply)));
    }
    const labels = labelMoves(state.view.names, (ply) => this.#list.children[ply - 1]);
    if (this.#browsing === null) this.#browse(Infinity, played);
    if (played) labels.forEach(announce);
    this.#drawSeats();
    this.#drawHeadline();
    this.#drawControls();
    if (!first) this.#tellNews(before, state);
    if (state.view.result && !this.#newRating) this.#showNewRating();
  }

  async #showNewRating() {
    const { conditions, you } = this.#state;
    if (!conditions.stake || !("rated" in conditions.stake) || you.length === 0) return;
    const { id } = conditions.stake.rated;
    const { latest } = await call("rating", { variant: this.#board.variant.id });
    const step = latest.find((game) => game.id === id);
    if (!step || !this.#state.view.result) return;
    this.#newRating = t("newRating", { rating: stepText(step) });
    this.#drawHeadline();
  }

  /** @type {(before: GameState, state: GameState) => void} */
  #tellNews(before, state) {
    const { result } = state.view;
    if (result && !before.view.result) {
      playSound(result.winner && state.you.includes(result.winner) ? "success" : "end");
      announce(this.#headline.innerText);
    }
    const offered = state.offer && !before.offer && !state.you.includes(state.offer.by);
    if (offered) announce(this.#prompt.querySelector(".offer strong")?.textContent ?? "");
    const doubted = state.doubt && !before.doubt;
    if (doubted) announce(`${this.#headline.innerText} ${this.#prompt.querySelector("p")?.textContent ?? ""}`);
    if (offered || doubted || (before.waiting && !state.waiting)) playSound("check");
  }

  /** @type {(wanted: number, played?: boolean) => void} */
  #browse(wanted, played = false) {
    // The board goes on showing a move that is on its way, and without the line it has no other position.
    const ply = Math.max(0, Math.min(this.#moves.length, this.#online && !this.#unanswered ? wanted : Infinity));
    const { view, you, can, doubt } = this.#state;
    const known = ply === this.#browsing;
    this.#browsing = ply < this.#moves.length ? ply : null;
    if (this.#browsing !== null && !known) this.#send({ type: "view", ply });
    if (this.#browsing === null && !this.#unanswered) {
      this.#board.show(view, this.#online && can.includes("move") ? you : [], played);
      if (doubt) this.#board.setArrows(explainDoubt(this.#board.variant, doubt).arrows);
    }
    this.#list.parentElement?.classList.toggle("browsing", this.#browsing !== null);
    markCurrent(this.#list, this.#list.children[ply - 1]);
    this.#drawHeadline();
  }

  #drawSeats() {
    const { variant, surface } = this.#board;
    [opponent(surface.bottom), surface.bottom].forEach((side, index) =>
      this.#seats[index].draw(variant, this.#state, side, this.#received),
    );
  }

  /** @returns {[string, string]} */
  #words() {
    const { view, clock } = this.#state;
    if (!this.#online)
      return [t("reconnecting"), t(this.#unanswered ? "moveUnsent" : clock?.running ? "clockMayRun" : "gameIsKept")];
    if (this.#browsing !== null && !view.result)
      return [t("lookingBack", { n: this.#browsing, all: this.#moves.length }), ""];
    return headline(this.#board.variant, this.#state);
  }

  #drawHeadline() {
    const [title, detail] = this.#words();
    fill(
      this.#headline,
      h("h2", {}, title),
      [detail, this.#newRating].filter(Boolean).map((line) => h("p", {}, line)),
    );
    this.#headline.classList.toggle("over", this.#state.view.result !== null);
    this.#board.surface.element.classList.toggle("unsent", !this.#online && this.#unanswered !== undefined);
  }

  #drawControls() {
    const [{ variant }, state] = [this.#board, this.#state];
    const actions = this.#online ? new Actions(variant, state, this.#send) : undefined;
    const prompt = actions && state.can.includes("join") ? this.#joinForm : actions?.prompt();
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.#conditions, conditions(variant, state) || null);
    // The form stays where it is, or a name that is being typed would lose the focus.
    if (prompt !== this.#prompt.firstChild) refill(this.#prompt, prompt);
    refill(this.#claims, actions?.claims());
    refill(this.#standing, actions?.standing());
    refill(this.#company, actions?.company());
    if (hadFocus && document.activeElement === document.body) this.#headline.focus({ preventScroll: true });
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
        if (move && game && firstMoves.delete(token)) game.move(move);
        else if (game && !game.element.parentNode) show(game.element);
      },
      /** @param {boolean} forGood */
      lost(forGood) {
        if (!game || forGood) return show(failure(new Refused(forGood ? fault : OFFLINE)));
        game.lose();
        if (!game.element.parentNode) show(game.element);
      },
    };
    const socket = new GameSocket(token, listener, signal);
  });
}
