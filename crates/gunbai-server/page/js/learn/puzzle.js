// A puzzle on the board. The app judges each move, and plays the replies.

/** @import { Judged, PosedPuzzle, Standing, Variant, View } from "../net/types.js" */

import { Board } from "../board/board.js";
import { opponent, sideToken } from "../board/pieces.js";
import { Refused, address, call, fetchView, withMoves } from "../net/api.js";
import { t } from "../texts/index.js";
import { mateLength, moveLabel, sideName, spokenMove } from "../texts/phrases.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { boardTools, table } from "../ui/table.js";
import { insist, keepPlace, keptPlace, pause, verdict } from "./exercise.js";

const REPLY_MS = 450;
const LINGER_MS = 1200;

/**
 * A shipped puzzle, or a `problem` of the user's own with its solution.
 * @typedef {PosedPuzzle & {problem?: {variant: string, position: string}}} Entry
 */

/**
 * What a puzzle is one of: a set, the training or a timed run.
 * @typedef {object} Series
 * @property {string} key Names the learner's place in this puzzle.
 * @property {string} title
 * @property {HTMLElement} back
 * @property {HTMLElement} [score] Stands by the title.
 * @property {HTMLElement} [panel]
 * @property {(standing: Standing) => void} [onrated] With this, the first try is rated.
 * @property {() => string} [onsolved] Gives the explanation.
 * @property {(solved: boolean) => string | undefined} [next] The address of the puzzle to go on with.
 * @property {(solved: boolean) => void} [onend] With this, there is one try and no hint.
 */

/** @type {(variant: Variant, puzzle: PosedPuzzle) => string} */
export const taskTitle = (variant, { task, plies }) =>
  t(task === "mate" ? "mateIn" : `task-${task}`, { n: mateLength(variant, plies) });

/** @type {(judged: Judged) => HTMLElement} */
function answerTo({ verdict: outcome, failing, reply }) {
  if (outcome === "right") return verdict("right", t("wellDone"), t("keepGoing"));
  if (outcome === "unpromoted") return verdict("wrong", t("notThat"), t("promoteIt"));
  const isTold = failing && (reply || failing !== "escapes");
  return verdict("wrong", t("notThat"), isTold ? t(`failing-${failing}`, { move: reply ? moveLabel(reply) : "" }) : "");
}

export class PuzzlePlayer {
  /** @type {string[]} The right moves so far, with their replies. */
  #moves = [];
  /** @type {View | undefined} The position after them, while the learner is to move in it. */
  #view;
  #hinted = false;
  #goal = h("p", "lesson-text");
  #verdict = h("div", { role: "status" });
  #buttons = h("div", "row wrap even");
  #puzzle;
  #series;
  #signal;

  /**
   * @param {Variant} variant
   * @param {Entry} puzzle
   * @param {Series} series
   * @param {AbortSignal} signal
   */
  constructor(variant, puzzle, series, signal) {
    this.#puzzle = puzzle;
    this.#series = series;
    this.#signal = signal;
    /** @type {Board} */
    const board = new Board(variant, (move) => this.#judge(move), signal);
    this.board = board;
    const above = h("div", "card stack", series.back, h("h1", {}, series.title), this.#goal, series.score);
    const below = h("div", "stack", this.#verdict, this.#buttons);
    const panel = h("div", "card", series.panel, board.guide.element, boardTools(board, signal));
    const prompts = [this.#goal, this.#verdict, this.#buttons];
    this.element = table("coached", board.surface, { above, below, panel, prompts });
    this.element.dataset.puzzle = puzzle.id;
  }

  /** Sets up the puzzle, as far as the learner had come. */
  async begin() {
    const [{ board }, { position, task }] = [this, this.#puzzle];
    const { variant } = board;
    this.#moves = keptPlace(this.#series.key) ?? [];
    const view = await fetchView(variant, withMoves(position, this.#moves));
    // The last move of a solution has no reply.
    const solved = this.#moves.length % 2 === 1;
    const solver = solved ? opponent(view.turn) : view.turn;
    board.turnTo(solver);
    fill(this.#goal, sideToken(variant, solver), " ", t(`goal-${task}`, { side: sideName(variant, solver) }));
    if (solved) board.show(view, []);
    else this.#ask(view);
    this.#drawProgress(solved);
  }

  /** @type {(view: View, played?: boolean) => void} */
  #ask(view, played = false) {
    this.#view = view;
    this.board.show(view, [view.turn], played);
  }

  /** @param {string[]} moves */
  #advance(moves) {
    this.#moves = moves;
    this.#hinted = false;
    keepPlace(this.#series.key, moves);
  }

  /** @param {string[]} moves */
  #request(moves) {
    return { id: this.#puzzle.id, problem: this.#puzzle.problem, moves, rated: Boolean(this.#series.onrated) };
  }

  /** @param {string} move */
  async #judge(move) {
    const [{ board }, before, signal, series] = [this, this.#view, this.#signal, this.#series];
    const [{ variant }, { position }, moves] = [board, this.#puzzle, [...this.#moves, move]];
    if (!before) return;
    this.#view = undefined;
    let judged;
    try {
      board.show(await fetchView(variant, withMoves(position, this.#moves), move), [], true);
      fill(this.#verdict);
      judged = await call("tryPuzzle", this.#request(moves));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#ask(before);
      return board.refuse(error.fault);
    }
    if (signal.aborted) return;
    const { verdict: outcome, reply, standing } = judged;
    if (standing) series.onrated?.(standing);
    if (outcome === "solved") {
      this.#advance(moves);
      playSound("success");
      this.#drawProgress(true);
      return series.onend?.(true);
    }
    const said = answerTo(judged);
    fill(this.#verdict, said);
    if (outcome === "wrong" && series.onend) return series.onend(false);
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
    if (outcome === "wrong") await pause(LINGER_MS, signal);
    this.#ask(before);
  }

  /** The first hint shows the piece, and the second its move. */
  async #hint() {
    const [{ board }, asked] = [this, this.#view];
    if (!asked) return;
    const { move, standing } = await call("puzzleHint", this.#request(this.#moves));
    if (standing) this.#series.onrated?.(standing);
    if (this.#view !== asked) return;
    const whole = this.#hinted || !move.from;
    board.setArrows([whole ? { ...move, tone: "good" } : { to: move.from ?? move.to, tone: "good" }]);
    announce(`${t("hint")}: ${whole ? spokenMove(board.variant, move) : move.from}`);
    this.#hinted = true;
  }

  /** @param {boolean} solved On the board. */
  #drawProgress(solved) {
    const [{ variant }, series] = [this.board, this.#series];
    if (solved) fill(this.#verdict, verdict("right", t("solved"), series.onsolved?.()));
    this.element.classList.toggle("answered", solved);
    if (series.onend) return;
    const following = series.next?.(solved);
    const look = { class: solved ? "primary" : "", icon: /** @type {const} */ ("forward") };
    const next = following ? linkButton(t(solved ? "nextPuzzle" : "skipPuzzle"), following, look) : undefined;
    const line = withMoves(this.#puzzle.position, this.#moves);
    const study = linkButton(t("study"), address`#/study?variant=${variant.id}&position=${line}&ply=0`, {
      icon: "search",
    });
    refill(this.#buttons, solved ? study : button(t("hint"), () => this.#hint(), { icon: "hint" }), next);
    if (solved) (next ?? study).focus({ preventScroll: true });
  }
}
