// The state that the study's panes share: the tree, the node on the board, and the board.

/** @import { Move, Variant } from "../net/types.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Node } from "./tree.js" */

import { Board } from "../board/board.js";
import { SIDES } from "../board/pieces.js";
import { fetchView, newestOnly, withMoves } from "../net/api.js";
import { MoveTree, childBy, movesOf, pathTo } from "./tree.js";

/**
 * `node`: another node is current. `view`: the board now shows it. `exercise`: one began or ended.
 * `tree`: nodes came, went or changed places. `notes`: what is said of one node changed. `details`: the headers did.
 * `edit` follows each of those three.
 * @typedef {"node" | "view" | "exercise" | "tree" | "notes" | "details" | "edit"} Change
 */

export class StudyState {
  /** @type {((move: string) => unknown) | null} While set, it gets the user's moves, and answers are hidden. */
  exercise = null;
  /** @type {Node | undefined} The node that the board shows, which lags behind `node` by a request. */
  #shown;
  /** @type {[Change, (node: Node) => unknown][]} */
  #listeners = [];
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
    this.file = draft.file;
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
    const { tree, node, file } = this;
    return { tree: tree.toJSON(), at: tree.nodes().indexOf(node), bottom: this.board.surface.bottom, file };
  }

  /** @type {(change: Change, listener: (node: Node) => unknown) => void} */
  on(change, listener) {
    this.#listeners.push([change, listener]);
  }

  /** @type {(change: Change, node?: Node) => void} */
  tell(change, node = this.node) {
    for (const [awaited, listener] of this.#listeners) if (awaited === change) listener(node);
    if (change === "tree" || change === "notes" || change === "details") this.tell("edit", node);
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
    const view = await this.#newest(fetchView(this.variant, this.position())).catch((error) => {
      this.#fallBack();
      throw error;
    });
    this.#shown = node;
    this.board.show(view, SIDES, played);
    this.tell("view");
  }

  /** The next position did not come, so the panes go back to the one on the board, or else that takes no moves. */
  #fallBack() {
    const [shown, { view }] = [this.#shown, this.board];
    if (!shown || !view) return;
    const remains = !this.exercise && pathTo(shown).every((node) => node.parent?.children.includes(node));
    this.board.show(view, remains ? SIDES : []);
    if (!remains) return;
    this.node = shown;
    this.tell("node");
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
    let grew = false;
    for (const move of moves) {
      const last = nodes[nodes.length - 1];
      grew ||= !childBy(last, move);
      nodes.push(this.tree.add(last, move));
    }
    if (grew) this.tell("tree");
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
