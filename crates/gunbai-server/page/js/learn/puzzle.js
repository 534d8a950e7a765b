// A mate puzzle. The app judges each move, and plays the defence.

/** @import { Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { Board } from "../board/board.js";
import { sideToken } from "../board/pieces.js";
import { address, call, fetchVariant, fetchView, withMoves } from "../net/api.js";
import { notice } from "../router.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName, spokenMove } from "../texts/phrases.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { boardTools, table } from "../ui/table.js";
import { backToCourse, fetchPuzzles, pause, puzzleAddress, puzzleTitle, verdict } from "./course.js";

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
    const board = new Board(variant, (move) => this.#judge(move).catch((error) => board.refuse(error.fault)), signal);
    this.#board = board;
    const above = h("div", "card stack", back, h("h1", {}, puzzle.title), this.#goal);
    const below = h("div", "stack", this.#verdict, this.#buttons);
    const panel = h("div", "card", this.#index, board.guide.element, boardTools(board, signal));
    this.element = table("coached", board.surface, { above, below, panel });
  }

  /** Sets up the puzzle. */
  async begin() {
    const { variant } = this.#board;
    const { turn } = await this.#show([], true, false);
    this.#board.turnTo(turn);
    fill(this.#goal, sideToken(variant, turn), " ", t("puzzleGoal", { side: sideName(variant, turn) }));
    this.#drawProgress(false);
  }

  /** @type {(extra: string[], movable: boolean, played: boolean) => Promise<import("../net/types.js").View>} */
  async #show(extra, movable, played) {
    const view = await fetchView(this.#board.variant, withMoves(this.#puzzle.position, [...this.#moves, ...extra]));
    this.#board.show(view, movable ? [view.turn] : [], played);
    return view;
  }

  /** @param {string} move */
  async #judge(move) {
    const { id, position, problem } = this.#puzzle;
    const view = await fetchView(this.#board.variant, withMoves(position, this.#moves), move);
    this.#board.show(view, [], true);
    const moves = [...this.#moves, move];
    const { verdict: outcome, reply } = await call("tryPuzzle", { id, problem, moves }).catch(async (error) => {
      await this.#show([], true, false);
      throw error;
    });
    this.#hinted = false;
    if (outcome === "solved") {
      this.#puzzle.solved = true;
      fill(this.#verdict, verdict("right", t("solved")));
      playSound("success");
      return this.#drawProgress(true);
    }
    const why = !view.last?.check ? t("mustCheck") : reply ? t("escapesBy", { move: moveLabel(reply) }) : "";
    fill(
      this.#verdict,
      outcome === "right" ? verdict("right", t("wellDone"), t("keepGoing")) : verdict("wrong", t("notThat"), why),
    );
    await pause(REPLY_MS, this.#signal);
    if (reply) await this.#show([move, reply.move], outcome === "right", true);
    if (outcome === "right" && reply) return void this.#moves.push(move, reply.move);
    await pause(LINGER_MS, this.#signal);
    await this.#show([], true, false);
  }

  /** The first hint shows the piece, and the second its move. */
  async #hint() {
    const [board, asked] = [this.#board, this.#board.view];
    const { id, problem } = this.#puzzle;
    const { move } = await call("puzzleHint", { id, problem, moves: this.#moves });
    if (board.view !== asked || asked?.turn !== move.side) return;
    const whole = this.#hinted || !move.from;
    board.setArrows([whole ? { ...move, tone: "good" } : { to: move.from ?? move.to, tone: "good" }]);
    announce(`${t("hint")}: ${whole ? spokenMove(board.variant, move) : move.from}`);
    this.#hinted = true;
  }

  /** @param {boolean} solved Just now. */
  #drawProgress(solved) {
    const [{ variant }, puzzle, all] = [this.#board, this.#puzzle, this.#all];
    const place = all.indexOf(puzzle);
    const later = [...all.slice(place + 1), ...all.slice(0, place)];
    const following = later.find((other) => !other.solved) ?? later[0] ?? puzzle;
    const next = linkButton(t(solved ? "nextPuzzle" : "skipPuzzle"), following.href, {
      class: solved ? "primary" : "",
      icon: "forward",
    });
    const study = linkButton(t("study"), address`#/study?variant=${variant.id}&position=${puzzle.position}`, {
      icon: "search",
    });
    refill(this.#buttons, solved ? study : button(t("hint"), () => this.#hint(), { icon: "hint" }), next);
    if (solved) next.focus({ preventScroll: true });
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
