// A game with its variations. Nothing here recurses, since a record may be 10,000 moves deep.

/** @import { Closing, Extra, Move, Reviewed, SentTree, Tree } from "../net/types.js" */

/**
 * @typedef {object} Node
 * @property {Node | null} parent
 * @property {Node[]} children The first carries the line on, unless it ends here. The others are variations.
 * @property {Move | null} move
 * @property {number} ply Moves since the root.
 * @property {string} comment
 * @property {Extra} [extra] What else the record says here.
 * @property {Reviewed} [review]
 */

/**
 * A tree with the nodes that the page adds. The first release kept the index of the game's last node in `end`.
 * @typedef {Omit<Tree, "nodes" | "result"> & {nodes: (Omit<Node, "parent" | "children" | "ply"> & {parent: number | null})[], end?: number}} KeptTree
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

/**
 * The fouls and endings that follow a node. They stay with it, whichever line is the main one.
 * @type {(node: Node) => Closing[]}
 */
export const closingsOf = (node) => node.extra?.closings ?? [];

/**
 * Whether the line ends at `node` by an ending, so that any moves after it are variations.
 * @type {(node: Node) => boolean}
 */
export const isClosed = (node) => closingsOf(node).some(({ main }) => main || node.children.length === 0);

/** @type {(node: Node, closed: boolean) => void} */
export const setClosed = (node, closed) =>
  closingsOf(node).forEach((closing, index) => (closing.main = closed && index === 0));

/**
 * `top` and all below it, each after its parent and its elder siblings.
 * @type {(top: Node) => Node[]}
 */
export function subtree(top) {
  const all = [top];
  for (const node of all) all.push(...node.children);
  return all;
}

/** @type {(parent: Node, move: Move | null) => Node | undefined} */
export const childBy = (parent, move) => parent.children.find((child) => child.move?.move === move?.move);

/**
 * Gives `node` the comments and moves of `twin`, which has the same move.
 * @type {(node: Node, twin: Node) => void}
 */
function merge(node, twin) {
  const pairs = [[node, twin]];
  for (const [own, other] of pairs) {
    own.comment = [own.comment, other.comment].filter(Boolean).join("\n");
    if (isClosed(own)) setClosed(own, true);
    for (const child of other.children) {
      const known = childBy(own, child.move);
      if (known) pairs.push([known, child]);
      else own.children.push(Object.assign(child, { parent: own }));
    }
  }
}

/** So much of a review's lines is shown. The far end of a line is the least trustworthy. */
export const SHOWN_PLIES = 8;

/**
 * A review without the moves that are never shown, which would be most of a draft's size.
 * @type {(review: Reviewed) => Reviewed}
 */
const trimmed = (review) => ({
  ...review,
  line: review.mark || review.findings.length > 0 ? review.line.slice(0, SHOWN_PLIES) : [],
  evidence: review.evidence.map((line) => line.slice(0, SHOWN_PLIES)),
});

export class MoveTree {
  /** @param {KeptTree} tree */
  constructor({ variant, start, ply, headers, players, kept, nodes, end }) {
    this.about = { variant, start, ply, headers, players, kept };
    /** @type {Node[]} */
    const built = [];
    for (const { parent: index, ...notes } of nodes) {
      const parent = index === null ? null : built[index];
      // A tab that outlives an upgrade may hold a review of an older shape.
      if (!notes.review?.evidence) delete notes.review;
      const node = { ...notes, parent, children: [], ply: parent ? parent.ply + 1 : 0 };
      parent?.children.push(node);
      built.push(node);
    }
    this.root = built[0];
    if (end !== undefined) setClosed(built[end], true);
  }

  /**
   * The node that carries on the line through `node`.
   * @type {(node: Node) => Node | undefined}
   */
  next(node) {
    return isClosed(node) ? undefined : node.children[0];
  }

  /**
   * The place of a node's move in the whole game, which may have begun before the root.
   * @type {(node: Node) => number}
   */
  number(node) {
    return (this.about.ply ?? 0) + node.ply;
  }

  /** @returns {Node[]} The game itself, without the root. */
  mainLine() {
    const line = [];
    for (let node = this.next(this.root); node; node = this.next(node)) line.push(node);
    return line;
  }

  /** @returns {Node[]} */
  nodes() {
    return subtree(this.root);
  }

  /**
   * The child that `move` leads to, made if it is new.
   * @type {(parent: Node, move: Move) => Node}
   */
  add(parent, move) {
    const known = childBy(parent, move);
    if (known) return known;
    if (isClosed(parent)) setClosed(parent, true);
    const child = { parent, children: [], move, ply: parent.ply + 1, comment: "" };
    parent.children.push(child);
    return child;
  }

  /**
   * Removes `node` and all that follows it.
   * @param {Node} node
   * @returns {() => void} What puts it back, once all that was removed later is back.
   */
  remove(node) {
    const { parent } = node;
    if (!parent) return () => {};
    const place = parent.children.indexOf(node);
    parent.children.splice(place, 1);
    return () => {
      const twin = childBy(parent, node.move);
      if (twin) merge(node, twin);
      parent.children = parent.children.filter((child) => child !== twin).toSpliced(place, 0, node);
    };
  }

  /**
   * Makes the line through `node` the main one.
   * @param {Node} node
   */
  promote(node) {
    for (const each of pathTo(node)) {
      if (!each.parent) continue;
      each.parent.children.sort((a, b) => Number(b === each) - Number(a === each));
      setClosed(each.parent, false);
    }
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
      review: review && trimmed(review),
    }));
    return { ...this.about, nodes };
  }

  /** @returns {SentTree} The tree as a request carries it. The headers name the players, and the nodes hold the result. */
  toRequest() {
    const { variant, start, headers, nodes: all } = this.toJSON();
    const nodes = all.map((node) => ({ ...node, move: node.move?.move ?? null, review: node.review?.kept }));
    return { variant, start, headers, nodes };
  }
}
