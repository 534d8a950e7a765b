// What a lesson's step asks for, and how each move at it is answered.

/** @import { Board } from "../board/board.js" */
/** @import { Arrow } from "../board/shapes.js" */
/** @import { Variant, View } from "../net/types.js" */
/** @import { LessonStep, Turn } from "./course.js" */

import { Refused, fetchView, withMoves } from "../net/api.js";
import { t } from "../texts/index.js";
import { moveLabel } from "../texts/phrases.js";
import { fill } from "../ui/dom.js";
import { insist, pause, verdict } from "./exercise.js";

export const REPLY_MS = 500;
export const LINGER_MS = 900;

/**
 * Where a task is done.
 * @typedef {object} Stage
 * @property {Board} board
 * @property {HTMLElement} verdict
 * @property {AbortSignal} signal Aborted when the learner moves on.
 * @property {(remark?: string) => void} pass
 */

/**
 * @typedef {object} Task
 * @property {(view: View) => unknown} begin Gets the step's position.
 * @property {(move: string) => unknown} judge
 * @property {HTMLElement[]} buttons
 */

/**
 * The arrow for a move in machine form, which need not be legal.
 * @type {(variant: Variant, view: View, text: string) => Arrow}
 */
export function arrowFor(variant, view, text) {
  const legal = view.moves.find(({ move }) => move === text);
  if (legal) return { ...legal, tone: "good" };
  const [piece, rest] = text.includes("*") ? text.split("*") : [undefined, text];
  const [first, second] = rest.match(variant.notation === "sfen" ? /\d+[a-p]/g : /[a-p]\d+/g) ?? [""];
  return { piece, from: second && first, to: second ?? first, tone: "good" };
}

/**
 * The board after a learner's `move`, or why there is none.
 * @type {(variant: Variant, position: string, move: string) => Promise<View | Refused>}
 */
export function tryMove(variant, position, move) {
  return fetchView(variant, position, move).catch((error) => {
    if (error instanceof Refused) return error;
    throw error;
  });
}

/** @type {(step: LessonStep) => Turn[]} */
export function turnsOf({ accept, reply, then = [], follow, refuse }) {
  if (follow) {
    const line = follow.split(" ");
    return line.flatMap((move, ply) => (ply % 2 === 0 ? { accept: [move], reply: line[ply + 1] } : []));
  }
  const asked = accept ?? refuse?.moves;
  return asked ? [{ accept: asked, reply }, ...then] : [];
}

/**
 * The moves that a step lists, if any.
 * @implements {Task}
 */
export class ListedMoves {
  /** @type {HTMLElement[]} */
  buttons = [];
  /** @type {string[]} The right moves so far, with their replies. */
  #moves = [];
  /** The wrong tries at this turn. */
  #misses = 0;
  #step;
  #stage;

  /**
   * @param {LessonStep} step
   * @param {Stage} stage
   */
  constructor(step, stage) {
    this.#step = step;
    this.#stage = stage;
  }

  /** @returns {Turn | undefined} */
  get #turn() {
    return turnsOf(this.#step)[this.#moves.length / 2];
  }

  /** @type {(view: View, played?: boolean) => void} */
  begin(view, played = false) {
    const [{ board }, { marks = [], arrows, follow, claim }] = [this.#stage, this.#step];
    const [isFirst, answer] = [this.#moves.length === 0, this.#turn?.accept.slice(0, 1) ?? []];
    // A move that takes some finding gets a second try before it is shown.
    const helps = follow || this.#misses > (claim ? 1 : 0);
    const own = isFirst ? arrows : undefined;
    const shown = claim && helps ? answer : (own ?? (helps ? answer : []));
    board.show(view, this.#turn ? [view.turn] : [], played);
    board.surface.highlight("marked", isFirst ? marks : []);
    board.setArrows(shown.map((text) => arrowFor(board.variant, view, text)));
  }

  /** @type {(move: string) => Promise<void>} */
  async judge(move) {
    const [{ board, signal, verdict: said }, step, turn] = [this.#stage, this.#step, this.#turn];
    const [before, position] = [/** @type {View} */ (board.view), withMoves(step.position, this.#moves)];
    const answer = await tryMove(board.variant, position, move);
    if (signal.aborted || !turn) return;
    const asked = turn.accept.includes(move);
    if (answer instanceof Refused) return this.#refuse(answer, asked, before);
    board.show(answer, [], true);
    board.surface.highlight("marked", []);
    if (!asked) {
      const forgotPromotion = turn.accept.includes(`${move}+`);
      this.#misses += forgotPromotion ? 0 : 1;
      fill(said, verdict("wrong", t("notThat"), t(forgotPromotion ? "promoteIt" : "legalButNotAsked")));
      await pause(LINGER_MS, signal);
      return this.begin(before);
    }
    fill(said);
    const own = before.moves.find((legal) => legal.move === turn.accept[0]);
    const isOwn = !step.claim || move === own?.move || (own?.victim && move.endsWith(`:${own.victim}`));
    if (!isOwn) return this.#stage.pass(own && t("worksToo", { move: moveLabel(own) }));
    if (!turn.reply) return this.#stage.pass();
    const request = () => fetchView(board.variant, withMoves(position, [move]), turn.reply);
    const [replied] = await Promise.all([insist(request, said, signal), pause(REPLY_MS, signal)]);
    if (signal.aborted) return;
    this.#moves.push(move, turn.reply);
    this.#misses = 0;
    this.begin(replied, true);
    if (!this.#turn) return this.#stage.pass();
    if (!step.follow) fill(said, verdict("right", t("wellDone"), t("keepGoing")));
  }

  /** @type {(refusal: Refused, asked: boolean, before: View) => void} */
  #refuse({ fault }, asked, before) {
    const { board, verdict: said, pass } = this.#stage;
    if (!this.#step.refuse || !fault.rule) return board.refuse(fault);
    this.#misses++;
    if (asked) board.show(before, []);
    else this.begin(before);
    board.refuse(fault);
    if (asked) pass();
    else fill(said, verdict("wrong", t("notThat"), t("illegalButNotAsked")));
  }
}
