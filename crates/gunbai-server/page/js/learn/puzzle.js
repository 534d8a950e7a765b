// A mate puzzle. The app judges each move, and plays the defence.

/** @import { Variant, View } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { Board } from "../board/board.js";
import { opponent, sideToken } from "../board/pieces.js";
import { Refused, address, call, fetchVariant, fetchView, withMoves } from "../net/api.js";
import { notice } from "../router.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName, spokenMove } from "../texts/phrases.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { boardTools, table } from "../ui/table.js";
import {
  backToCourse,
  fetchPuzzles,
  insist,
  keepPlace,
  keptPlace,
  pause,
  puzzleAddress,
  puzzleTitle,
  verdict,
} from "./course.js";

const REPLY_MS = 450;
const LINGER_MS = 1200;

/**
 * A shipped puzzle, or a `problem` of the user's own with its solution.
 * @typedef {object} Entry
 * @property {string} id
 * @property {Variant} variant
 * @property {string} position
 * @property {boolean} solved
 * @property {string} title
 * @property {string} href
 * @property {{variant: string, position: string}} [problem]
 */

export class PuzzlePlayer {
  /** @type {string[]} The right moves so far, with their replies. */
  #moves = [];
  /** @type {View | undefined} The position after them, while the learner is to move in it. */
  #view;
  #hinted = false;
  #goal = h("p", "lesson-text");
  #verdict = h("div", { role: "status" });
  #buttons = h("div", "row wrap even");
  #index = h("ol", "puzzle-index");
  #puzzle;
  #all;
  #listed;
  #signal;
  #board;

  /**
   * @param {Entry} puzzle
   * @param {Entry[]} all In the order of solving.
   * @param {Entry[]} listed Those to show beside the board.
   * @param {HTMLElement} back The link to where they come from.
   * @param {AbortSignal} signal
   */
  constructor(puzzle, all, listed, back, signal) {
    const { variant } = puzzle;
    this.#puzzle = puzzle;
    this.#all = all;
    this.#listed = listed;
    this.#signal = signal;
    /** @type {Board} */
    const board = new Board(variant, (move) => this.#judge(move), signal);
    this.#board = board;
    const above = h("div", "card stack", back, h("h1", {}, puzzle.title), this.#goal);
    const below = h("div", "stack", this.#verdict, this.#buttons);
    const panel = h("div", "card", this.#index, board.guide.element, boardTools(board, signal));
    const prompts = [this.#goal, this.#verdict, this.#buttons];
    this.element = table("coached", board.surface, { above, below, panel, prompts });
  }

  /** Sets up the puzzle, as far as the learner had come. */
  async begin() {
    const [board, { variant, position, href }] = [this.#board, this.#puzzle];
    this.#moves = keptPlace(href) ?? [];
    const view = await fetchView(variant, withMoves(position, this.#moves));
    // The last move of a solution has no reply.
    const solved = this.#moves.length % 2 === 1;
    const attacker = solved ? opponent(view.turn) : view.turn;
    board.turnTo(attacker);
    fill(this.#goal, sideToken(variant, attacker), " ", t("puzzleGoal", { side: sideName(variant, attacker) }));
    if (solved) board.show(view, []);
    else this.#ask(view);
    this.#drawProgress(solved);
  }

  /** @type {(view: View, played?: boolean) => void} */
  #ask(view, played = false) {
    this.#view = view;
    this.#board.show(view, [view.turn], played);
  }

  /** @param {string[]} moves */
  #advance(moves) {
    this.#moves = moves;
    this.#hinted = false;
    keepPlace(this.#puzzle.href, moves);
  }

  /** @param {string} move */
  async #judge(move) {
    const [board, before, signal] = [this.#board, this.#view, this.#signal];
    const { id, variant, position, problem } = this.#puzzle;
    const moves = [...this.#moves, move];
    if (!before) return;
    this.#view = undefined;
    let view, judged;
    try {
      view = await fetchView(variant, withMoves(position, this.#moves), move);
      board.show(view, [], true);
      fill(this.#verdict);
      judged = await call("tryPuzzle", { id, problem, moves });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#ask(before);
      return board.refuse(error.fault);
    }
    if (signal.aborted) return;
    const { verdict: outcome, reply } = judged;
    if (outcome === "solved") {
      this.#advance(moves);
      this.#puzzle.solved = true;
      playSound("success");
      return this.#drawProgress(true);
    }
    const why = !view.last?.check ? t("mustCheck") : reply ? t("escapesBy", { move: moveLabel(reply) }) : "";
    const said =
      outcome === "right" ? verdict("right", t("wellDone"), t("keepGoing")) : verdict("wrong", t("notThat"), why);
    fill(this.#verdict, said);
    await pause(REPLY_MS, signal);
    if (reply) {
      const request = () => fetchView(variant, withMoves(position, moves), reply.move);
      const replied = await insist(request, this.#verdict, signal);
      if (!said.parentNode) fill(this.#verdict, said);
      if (outcome === "right") {
        this.#advance([...moves, reply.move]);
        return this.#ask(replied, true);
      }
      board.show(replied, [], true);
    }
    await pause(LINGER_MS, signal);
    this.#ask(before);
  }

  /** The first hint shows the piece, and the second its move. */
  async #hint() {
    const [board, asked] = [this.#board, this.#view];
    const { id, problem } = this.#puzzle;
    if (!asked) return;
    const { move } = await call("puzzleHint", { id, problem, moves: this.#moves });
    if (this.#view !== asked) return;
    const whole = this.#hinted || !move.from;
    board.setArrows([whole ? { ...move, tone: "good" } : { to: move.from ?? move.to, tone: "good" }]);
    announce(`${t("hint")}: ${whole ? spokenMove(board.variant, move) : move.from}`);
    this.#hinted = true;
  }

  /** @param {boolean} solved On the board. */
  #drawProgress(solved) {
    const [{ variant }, puzzle, all] = [this.#board, this.#puzzle, this.#all];
    if (solved) fill(this.#verdict, verdict("right", t("solved")));
    this.element.classList.toggle("answered", solved);
    const place = all.indexOf(puzzle);
    const later = [...all.slice(place + 1), ...all.slice(0, place)];
    const following = later.find((other) => !other.solved) ?? later.at(0);
    const look = { class: solved ? "primary" : "", icon: /** @type {const} */ ("forward") };
    const next = following && linkButton(t(solved ? "nextPuzzle" : "skipPuzzle"), following.href, look);
    const study = linkButton(t("study"), address`#/study?variant=${variant.id}&position=${puzzle.position}`, {
      icon: "search",
    });
    refill(this.#buttons, solved ? study : button(t("hint"), () => this.#hint(), { icon: "hint" }), next);
    if (solved) (next ?? study).focus({ preventScroll: true });
    const links = this.#listed.map((other, index) => {
      const label = other.solved ? `${index + 1}, ${t("solved")}` : null;
      const state = {
        class: other.solved ? "solved" : null,
        "aria-current": other === puzzle ? "page" : null,
        "aria-label": label,
      };
      return h("li", {}, h("a", { href: other.href, ...state }, index + 1));
    });
    fill(this.#index, links);
  }
}

/** @type {Screen} */
export async function puzzleScreen({ path, signal }) {
  const variant = await fetchVariant(path[0]);
  const puzzles = (await fetchPuzzles(variant)).map((each) => {
    return { ...each, variant, title: puzzleTitle(variant, each), href: puzzleAddress(variant, each) };
  });
  const puzzle = puzzles.find(({ id }) => id === path[1]);
  if (!puzzle) return notice(t("noSuchPage"), "");
  const listed = puzzles.filter(({ plies }) => plies === puzzle.plies);
  const player = new PuzzlePlayer(puzzle, puzzles, listed, backToCourse(variant), signal);
  await player.begin();
  return player.element;
}
