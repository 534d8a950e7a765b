// The state that the study's panes share: the tree, the node on the board, and the board.

/** @import { Move, Variant } from "../net/types.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Node } from "./tree.js" */

import { Board } from "../board/board.js";
import { SIDES } from "../board/pieces.js";
import { fetchView, newestOnly, withMoves } from "../net/api.js";
import { MoveTree, movesOf, pathTo } from "./tree.js";

/**
 * `node`: another node is current. `view`: the board now shows it. `tree`: nodes or comments changed.
 * `exercise`: one began or ended.
 * @typedef {"node" | "view" | "tree" | "exercise"} Change
 */

export class StudyState {
  /** @type {((move: string) => unknown) | null} While set, it gets the user's moves, and answers are hidden. */
  exercise = null;
  #changes = new EventTarget();
  #newest;

  /**
   * @param {Variant} variant
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(variant, draft, signal) {
    this.variant = variant;
    this.signal = signal;
    this.tree = new MoveTree(draft.tree);
    this.node = this.tree.nodes()[draft.at ?? 0] ?? this.tree.root;
    this.game = draft.game;
    this.accuracy = draft.accuracy;
    this.board = new Board(
      variant,
      (move) => (this.exercise ? this.exercise(move) : this.play(move)),
      signal,
      draft.bottom,
    );
    this.#newest = newestOnly(signal);
  }

  /** @returns {Draft} */
  draft() {
    const { tree, node, game, accuracy } = this;
    return { tree: tree.toJSON(), at: tree.nodes().indexOf(node), bottom: this.board.surface.bottom, game, accuracy };
  }

  /** @type {(change: Change, listener: () => unknown) => void} */
  on(change, listener) {
    this.#changes.addEventListener(change, listener);
  }

  /** @param {Change} change */
  tell(change) {
    this.#changes.dispatchEvent(new Event(change));
  }

  /**
   * The start and the moves that lead to `node`, so that the app sees repetitions.
   * @type {(node?: Node) => string}
   */
  position(node = this.node) {
    return withMoves(this.tree.about.start, movesOf(pathTo(node)));
  }

  /**
   * Puts `node` on the board.
   * @param {Node} node
   * @param {StudyState["exercise"]} [exercise]
   */
  async goTo(node, exercise = null) {
    const played = node.parent === this.node;
    const switches = exercise !== this.exercise;
    this.node = node;
    this.exercise = exercise;
    if (switches) this.tell("exercise");
    this.tell("node");
    this.board.show(await this.#newest(fetchView(this.variant, this.position())), SIDES, played);
    this.tell("view");
  }

  /** @param {number} plies Forwards or, if negative, back. */
  step(plies) {
    let node = this.node;
    for (let left = Math.abs(plies); left > 0; left--) {
      const next = plies < 0 ? node.parent : (this.tree.next(node) ?? (node === this.node ? node.children[0] : null));
      if (!next) break;
      node = next;
    }
    if (node !== this.node) this.goTo(node);
  }

  /** @param {1 | -1} direction Goes to the next or previous alternative at the nearest fork. */
  switchLine(direction) {
    const fork = pathTo(this.node).findLast(({ parent }) => parent && parent.children.length > 1);
    const siblings = fork?.parent?.children;
    if (siblings) this.goTo(siblings[(siblings.indexOf(fork) + direction + siblings.length) % siblings.length]);
  }

  /**
   * Adds a line to the tree, and goes to one of its moves.
   * @param {Node} parent
   * @param {Move[]} moves
   * @param {number} [index] Of the move to go to; by default the last.
   */
  follow(parent, moves, index = moves.length - 1) {
    const nodes = [parent];
    for (const move of moves) nodes.push(this.tree.add(nodes[nodes.length - 1], move));
    this.tell("tree");
    return this.goTo(nodes[index + 1]);
  }

  /** @param {string} move The user's try. */
  async play(move) {
    const parent = this.node;
    const view = await this.#newest(fetchView(this.variant, this.position(), move)).catch((error) =>
      this.board.refuse(error.fault),
    );
    if (view?.last) await this.follow(parent, [view.last]);
  }
}
