// The list of moves, with comments and variations.

/** @import { View } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */
/** @import { Node } from "./tree.js" */

import { fetchView } from "../net/api.js";
import { t } from "../texts/index.js";
import { resultName } from "../texts/phrases.js";
import { fill, h } from "../ui/dom.js";
import { labelMoves } from "../ui/openings.js";
import { markCurrent, moveBox, moveButton } from "../ui/table.js";
import { pathTo } from "./tree.js";

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** Deeper variations are indented no further. */
const DEEPEST = 5;

/** So many moves of the main line are named at once, and others as they are visited. */
const NAMED_AHEAD = 120;

/**
 * A line to write from `node` on.
 * @typedef {{node: Node | undefined, depth: number, opens: boolean}} Stretch
 */

/**
 * Writes the tree as a flat run of main moves, comments and paragraphs of variations.
 * @param {StudyState} study
 * @param {(node: Node) => HTMLElement | null} buttonFor
 * @returns {HTMLElement[]}
 */
function layOut({ tree, variant }, buttonFor) {
  /** @type {(node: Node) => HTMLElement | null} */
  const commentOf = ({ comment }) => (comment ? h("span", "comment", comment) : null);
  const blocks = [commentOf(tree.root)];
  /** @type {(nodes: Node[], depth: number) => Stretch[]} */
  const variations = (nodes, depth) => nodes.map((node) => ({ node, depth, opens: true })).reverse();
  /** @param {Stretch[]} stack */
  const write = (stack) => {
    for (let stretch = stack.pop(); stretch; stretch = stack.pop()) {
      const { depth } = stretch;
      const run = [];
      for (let { node, opens } = stretch; node; node = tree.next(node), opens = false) {
        run.push(buttonFor(node), commentOf(node));
        const others = opens ? [] : (node.parent?.children.slice(1) ?? []);
        if (others.length === 0) continue;
        stack.push({ node: tree.next(node), depth, opens: false }, ...variations(others, depth + 1));
        break;
      }
      if (depth === 0) blocks.push(...run);
      else if (run.length > 0) blocks.push(h("div", { class: "variation", "--depth": Math.min(depth, DEEPEST) }, run));
    }
  };
  write([{ node: tree.next(tree.root), depth: 0, opens: false }]);
  if (tree.about.result) blocks.push(h("strong", "ending", resultName(variant, tree.about.result)));
  write(variations(tree.end?.children ?? [], 1));
  return blocks.filter((block) => block !== null);
}

/** @type {(study: StudyState) => HTMLElement} */
export function moveTree(study) {
  const box = moveBox();
  /** @type {WeakMap<Node, HTMLElement>} */
  const buttons = new WeakMap();
  /** @param {Node} node */
  const buttonFor = (node) => {
    if (!node.move) return null;
    const button = buttons.get(node) ?? moveButton(study.variant, node.ply, node.move, () => study.goTo(node));
    const mark = node.review?.mark;
    button.querySelector(".glyph")?.remove();
    if (mark) button.append(h("span", { class: `glyph ${mark}`, role: "img", "aria-label": t(mark) }, GLYPHS[mark]));
    buttons.set(node, button);
    return button;
  };
  const mark = () => markCurrent(box, buttons.get(study.node));
  const draw = () => {
    const blocks = layOut(study, buttonFor);
    const { scrollTop } = box;
    box.classList.toggle("second-first", study.tree.root.children[0]?.move?.side === "second");
    fill(box, blocks.length > 0 ? blocks : h("p", "empty muted", t("emptyStudy")));
    box.scrollTop = scrollTop;
  };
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
  study.on("node", mark);
  draw();
  return box;
}
