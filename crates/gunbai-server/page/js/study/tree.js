// A game with its variations. Nothing here recurses, since a record may be 10,000 moves deep.

/** @import { Extra, Move, Reviewed, SentTree, Tree } from "../net/types.js" */

/**
 * @typedef {object} Node
 * @property {Node | null} parent
 * @property {Node[]} children The first carries the line on, and the others are variations.
 * @property {Move | null} move
 * @property {number} ply Moves since the root.
 * @property {string} comment
 * @property {Extra} [extra] What else the record said here, to hand back untouched.
 * @property {Reviewed} [review]
 */

/**
 * A tree with what the page adds: new nodes, reviews, and the index of the node where the game ended.
 * @typedef {Omit<Tree, "nodes"> & {nodes: (Omit<Node, "parent" | "children" | "ply"> & {parent: number | null})[], end?: number}} KeptTree
 */

/**
 * The nodes from the first move down to `node`.
 * @type {(node: Node) => Node[]}
 */
export function pathTo(node) {
  const path = [];
  for (let each = node; each.parent; each = each.parent) path.push(each);
  return path.reverse();
}

/** @type {(nodes: Node[]) => string[]} */
export const movesOf = (nodes) => nodes.flatMap(({ move }) => move?.move ?? []);

export class MoveTree {
  /** @param {KeptTree} tree */
  constructor({ nodes, end, ...about }) {
    this.about = about;
    /** @type {Node[]} */
    const built = [];
    for (const { parent: index, ...notes } of nodes) {
      const parent = index === null ? null : built[index];
      // A tab that outlives an upgrade may hold a review of an older shape.
      if (!notes.review?.findings) delete notes.review;
      const node = { ...notes, parent, children: [], ply: parent ? parent.ply + 1 : 0 };
      parent?.children.push(node);
      built.push(node);
    }
    this.root = built[0];
    /** @type {Node | undefined} Where the game ended. Moves tried after it are a variation. */
    this.end = undefined;
    if (about.result) this.end = built[end ?? -1] ?? this.mainLine().at(-1) ?? this.root;
  }

  /**
   * The node that carries on the line through `node`.
   * @type {(node: Node) => Node | undefined}
   */
  next(node) {
    return node === this.end ? undefined : node.children[0];
  }

  /** @returns {Node[]} The game itself, without the root. */
  mainLine() {
    const line = [];
    for (let node = this.next(this.root); node; node = this.next(node)) line.push(node);
    return line;
  }

  /** @returns {Node[]} Every node, each after its parent and its elder siblings. */
  nodes() {
    const all = [this.root];
    for (const node of all) all.push(...node.children);
    return all;
  }

  /**
   * The child that `move` leads to, made if it is new.
   * @type {(parent: Node, move: Move) => Node}
   */
  add(parent, move) {
    const known = parent.children.find((child) => child.move?.move === move.move);
    const child = known ?? { parent, children: [], move, ply: parent.ply + 1, comment: "" };
    if (!known) parent.children.push(child);
    return child;
  }

  /**
   * Removes `node` and all that follows it.
   * @param {Node} node
   */
  remove(node) {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    if (this.end && pathTo(this.end).includes(node)) this.#forgetResult();
  }

  /**
   * Makes the line through `node` the main one.
   * @param {Node} node
   */
  promote(node) {
    const path = pathTo(node);
    for (const each of path) each.parent?.children.sort((a, b) => Number(b === each) - Number(a === each));
    if (this.end && !pathTo(this.end).includes(node)) this.#forgetResult();
  }

  #forgetResult() {
    this.end = undefined;
    this.about.result = null;
  }

  /** @returns {KeptTree} What the constructor takes, reviews included. */
  toJSON() {
    const all = this.nodes();
    const indices = new Map(all.map((node, index) => [node, index]));
    const nodes = all.map(({ parent, move, comment, extra, review }) => ({
      parent: parent && (indices.get(parent) ?? null),
      move,
      comment,
      extra,
      review,
    }));
    return { ...this.about, nodes, end: this.end && indices.get(this.end) };
  }

  /** @returns {SentTree} The tree as a request carries it. */
  toRequest() {
    const tree = this.toJSON();
    const nodes = tree.nodes.map(({ parent, move, comment, extra }) => ({
      parent,
      move: move?.move ?? null,
      comment,
      extra,
    }));
    // The headers already name the players.
    return { ...tree, players: undefined, nodes };
  }
}
