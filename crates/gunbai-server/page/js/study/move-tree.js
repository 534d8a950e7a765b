// The list of moves, with comments and variations.

/** @import { View } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */
/** @import { MoveTree, Node } from "./tree.js" */

import { fetchView } from "../net/api.js";
import { t } from "../texts/index.js";
import { fill, h } from "../ui/dom.js";
import { labelMoves } from "../ui/openings.js";
import { markCurrent, moveBox, moveButton } from "../ui/table.js";
import { bookmark, endings, glyph, remark, timeSpent } from "./annotations.js";
import { isClosed, pathTo } from "./tree.js";

/** Deeper variations are indented no further. */
const DEEPEST = 5;

/** Variations are boxed so many together, and the browser lays out and paints only the box that changes. */
const SHEAF = 16;

/** So many moves of the main line are named at once, and others as they are visited. */
const NAMED_AHEAD = 120;

/**
 * A line to write from `node` on.
 * @typedef {{node: Node | undefined, depth: number, opens: boolean}} Stretch
 */

/**
 * Writes the tree as a flat run of main moves, comments and paragraphs of variations.
 * @param {MoveTree} tree
 * @param {(node: Node) => (HTMLElement | null)[]} partsOf
 * @returns {HTMLElement[]}
 */
function layOut(tree, partsOf) {
  const blocks = [];
  /** @type {HTMLElement | undefined} */
  let sheaf;
  /** @type {Stretch[]} */
  const stack = [{ node: tree.root, depth: 0, opens: true }];
  for (let stretch = stack.pop(); stretch; stretch = stack.pop()) {
    const { depth } = stretch;
    const run = [];
    for (let { node, opens } = stretch; node; node = tree.next(node), opens = false) {
      run.push(...partsOf(node).filter((part) => part !== null));
      const others = opens ? [] : (node.parent?.children.slice(1) ?? []);
      if (isClosed(node)) others.push(...node.children);
      if (others.length === 0) continue;
      const variations = others.map((other) => ({ node: other, depth: depth + 1, opens: true }));
      stack.push({ node: tree.next(node), depth, opens: false }, ...variations.reverse());
      break;
    }
    if (depth === 0) {
      blocks.push(run);
      sheaf = undefined;
    } else if (run.length > 0) {
      if (!sheaf || sheaf.childElementCount === SHEAF) blocks.push([(sheaf = h("div", "variations"))]);
      sheaf.append(h("div", { class: "variation", "--depth": Math.min(depth, DEEPEST) }, run));
    }
  }
  return blocks.flat();
}

/** @type {(study: StudyState) => HTMLElement} */
export function moveTree(study) {
  const { tree, variant } = study;
  const box = moveBox();
  const isTimed = tree.mainLine().some(({ extra }) => extra?.time);
  /** @type {WeakMap<Node, HTMLElement>} */
  const buttons = new WeakMap();
  /** @type {WeakMap<Node, HTMLElement | null>} */
  const comments = new WeakMap();
  /** @param {Node} node */
  const buttonFor = (node) => {
    if (!node.move) return null;
    const button = buttons.get(node) ?? moveButton(variant, tree.number(node), node.move, () => study.goTo(node));
    const [time, mark] = [node.extra?.time, glyph(node)];
    if (isTimed && time != null && !buttons.has(node)) button.append(timeSpent(time));
    button.querySelector(".glyph")?.remove();
    if (mark) button.insertBefore(mark, button.querySelector(".spent, .earned"));
    buttons.set(node, button);
    return button;
  };
  /** @param {Node} node */
  const commentFor = (node) => comments.set(node, remark(node.comment)).get(node) ?? null;
  /** @param {Node} node */
  const partsOf = (node) => [
    buttonFor(node),
    commentFor(node),
    bookmark(node.extra?.bookmark),
    ...endings(variant, node),
  ];
  const draw = () => {
    const blocks = layOut(tree, partsOf);
    const { scrollTop } = box;
    box.classList.toggle("second-first", tree.root.children[0]?.move?.side === "second");
    fill(box, blocks, tree.root.children.length === 0 && h("p", "empty muted", t("emptyStudy")));
    box.scrollTop = scrollTop;
    mark();
  };
  /** @param {Node} node Only its own parts are touched, since this runs for each key that is typed. */
  const redraw = (node) => {
    const [button, shown] = [buttonFor(node), comments.get(node)];
    if (shown && node.comment) return void fill(shown, node.comment);
    shown?.remove();
    const comment = commentFor(node);
    if (comment && button) button.after(comment);
    else if (comment) box.prepend(comment);
  };
  const mark = () => markCurrent(box, buttons.get(study.node));
  /** @type {(node: Node, view: View | null | undefined) => void} */
  const label = (node, view) => {
    const path = pathTo(node);
    if (view) labelMoves(view.names, (ply) => buttons.get(path[ply - 1]));
  };
  const ahead = study.tree.mainLine().slice(0, NAMED_AHEAD).at(-1);
  // If the app cannot be reached, the board's own request says so.
  if (ahead && ahead !== study.node)
    fetchView(study.variant, study.position(ahead)).then(
      (view) => label(ahead, view),
      () => {},
    );
  study.on("view", () => label(study.node, study.board.view));
  study.on("tree", draw);
  study.on("notes", redraw);
  study.on("node", mark);
  draw();
  return box;
}
