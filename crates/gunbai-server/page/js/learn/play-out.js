// The steps that are played to the end: against perfect defence, or in a game against the engine.

/** @import { PlayerChoice, View } from "../net/types.js" */
/** @import { Stage, Task } from "./tasks.js" */

import { Refused, call, fetchView, withMoves } from "../net/api.js";
import { enterGame } from "../play/game.js";
import { preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { mateLength, reasonName, spokenMove } from "../texts/phrases.js";
import { patientButton } from "../ui/controls.js";
import { fill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { insist, keepPlace, keptPlace, pause, verdict } from "./exercise.js";
import { LINGER_MS, REPLY_MS, tryMove } from "./tasks.js";

/**
 * A solved ending. The app defends for as long as can be done, and a move that throws the win away is taken back.
 * @implements {Task}
 */
export class PerfectDefence {
  buttons = [
    patientButton(t("hint"), () => this.#hint(), { icon: "hint" }),
    patientButton(t("startAgain"), () => this.#restart(), { icon: "again" }),
  ];
  /** @type {View | undefined} The position, while the learner is to move in it. */
  #view;
  /** @type {{moves: string[], plies: number}} The moves so far, and the plies to mate after them. */
  #line;
  #start;
  #plies;
  #stage;

  /**
   * @param {string} position
   * @param {number} plies To mate.
   * @param {Stage} stage
   */
  constructor(position, plies, stage) {
    this.#start = position;
    this.#plies = plies;
    this.#stage = stage;
    this.#line = keptPlace(position) ?? { moves: [], plies };
  }

  /** @param {View} view */
  async begin(view) {
    const { board, signal, verdict: said } = this.#stage;
    const request = () => fetchView(board.variant, withMoves(this.#start, this.#line.moves));
    this.#ask(this.#line.moves.length === 0 ? view : await insist(request, said, signal));
  }

  /** @type {(view: View, played?: boolean) => void} */
  #ask(view, played = false) {
    this.#view = view;
    this.#stage.board.show(view, [view.turn], played);
  }

  /** @type {(moves: string[], plies: number) => void} */
  #advance(moves, plies) {
    this.#line = { moves, plies };
    keepPlace(this.#start, this.#line);
  }

  /** @type {(moves: string[]) => ReturnType<typeof call<"perfectPlay">>} */
  #perfectPlay(moves) {
    return call("perfectPlay", { variant: this.#stage.board.variant.id, position: withMoves(this.#start, moves) });
  }

  /** @type {(move: string) => Promise<void>} */
  async judge(move) {
    const [{ board, signal, verdict: said }, before, line] = [this.#stage, this.#view, this.#line];
    const { variant } = board;
    if (!before) return;
    this.#view = undefined;
    const view = await tryMove(variant, withMoves(this.#start, line.moves), move);
    if (signal.aborted) return;
    if (view instanceof Refused) {
      this.#ask(before);
      return board.refuse(view.fault);
    }
    board.show(view, [], true);
    const moves = [...line.moves, move];
    if (view.result?.winner) {
      const [n, best] = [moves.length, this.#plies].map((plies) => mateLength(variant, plies));
      this.#advance([], this.#plies);
      return this.#stage.pass(t("matedIn", { n, best }));
    }
    if (view.result) return this.#takeBack(before, reasonName(view.result));
    const thinking = insist(() => this.#perfectPlay(moves), said, signal);
    const [{ plies, move: reply }] = await Promise.all([thinking, pause(REPLY_MS / 2, signal)]);
    const replied = await insist(() => fetchView(variant, withMoves(this.#start, moves), reply?.move), said, signal);
    board.show(replied, [], true);
    if (replied.result) return this.#takeBack(before, reasonName(replied.result));
    if (plies === null || !reply) return this.#takeBack(before, t("noMateLeft"));
    this.#advance([...moves, reply.move], plies - 1);
    const [isBest, n] = [plies < line.plies, mateLength(variant, plies - 1)];
    fill(said, verdict(isBest ? "right" : "wrong", t(isBest ? "quickest" : "slower"), t("mateIn", { n })));
    return this.#ask(replied);
  }

  /** @type {(before: View, why: string) => Promise<void>} */
  async #takeBack(before, why) {
    fill(this.#stage.verdict, verdict("wrong", t("thatDraws"), why));
    await pause(LINGER_MS, this.#stage.signal);
    this.#ask(before);
  }

  async #hint() {
    const [{ board, signal }, asked] = [this.#stage, this.#view];
    const move = asked && (await this.#perfectPlay(this.#line.moves)).move;
    if (!move || signal.aborted || this.#view !== asked) return;
    board.setArrows([{ ...move, tone: "good" }]);
    announce(`${t("hint")}: ${spokenMove(board.variant, move)}`);
  }

  async #restart() {
    const [{ board, signal, verdict: said }, asked] = [this.#stage, this.#view];
    const view = asked && (await fetchView(board.variant, this.#start));
    if (!view || signal.aborted || this.#view !== asked) return;
    this.#advance([], this.#plies);
    fill(said);
    this.#ask(view);
  }
}

/**
 * A position from which the button, or a move, starts a game.
 * @implements {Task}
 */
export class EngineGame {
  buttons = [patientButton(t("playItOut"), () => this.#start(), { class: "primary large", icon: "play" })];
  #position;
  #level;
  #stage;

  /**
   * @param {string} position
   * @param {number} level
   * @param {Stage} stage
   */
  constructor(position, level, stage) {
    this.#position = position;
    this.#level = level;
    this.#stage = stage;
  }

  /** @param {View} view */
  begin(view) {
    this.#stage.board.show(view, [view.turn]);
    this.#stage.board.surface.highlight("marked", []);
    this.#stage.board.setArrows([]);
  }

  /** @param {string} move */
  judge(move) {
    const { board } = this.#stage;
    return fetchView(board.variant, this.#position, move)
      .then(() => this.#start(move))
      .catch((error) => {
        if (!(error instanceof Refused)) throw error;
        board.refuse(error.fault);
      });
  }

  /** @param {string} [move] */
  async #start(move) {
    const { board, signal } = this.#stage;
    /** @type {PlayerChoice[]} */
    const players = [
      { kind: "human", name: preferences.name || undefined },
      { kind: "engine", level: this.#level },
    ];
    const { token } = await call("newTable", { variant: board.variant.id, position: this.#position, players });
    if (!signal.aborted) enterGame(token, move);
  }
}
