// The current move's comment, and what can be done to the move.

/** @import { StudyState } from "./state.js" */
/** @import { Node } from "./tree.js" */

import { t } from "../texts/index.js";
import { button, dropDown } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { closingsOf, isClosed, setClosed, subtree } from "./tree.js";

/**
 * A list that leads to the record's bookmarks, if it has any.
 * @type {(study: StudyState) => HTMLElement}
 */
function bookmarks(study) {
  const holder = h("div");
  const draw = () => {
    const nodes = study.tree.nodes().filter(({ extra }) => extra?.bookmark);
    /** @type {[string, string][]} */
    const names = nodes.map(({ extra }, index) => [String(index), extra?.bookmark ?? ""]);
    const list = dropDown([["", t("bookmarks")], ...names], "", (index) => {
      list.selectedIndex = 0;
      if (index) study.goTo(nodes[Number(index)]);
    });
    fill(holder, nodes.length > 0 && set(list, { "aria-label": t("bookmarks") }));
  };
  study.on("tree", draw);
  draw();
  return holder;
}

/** @type {(study: StudyState) => HTMLElement} */
export function notesPane(study) {
  const { tree } = study;
  const comment = h("textarea", { "aria-label": t("comment"), placeholder: t("commentHere"), rows: 2 });
  comment.addEventListener("input", () => {
    study.node.comment = comment.value;
    study.tell("notes");
  });
  /** @type {{node: Node, moves: number, restore: () => void}[]} */
  const removals = [];
  /** @param {() => void} change */
  const rearrange = (change) => {
    change();
    study.tell("tree");
    study.tell("node");
  };
  /** @param {Node} node */
  const changedAt = (node) => {
    const shown = study.goTo(node);
    study.tell("tree");
    return shown;
  };
  const remove = () => {
    const { node } = study;
    removals.push({ node, moves: subtree(node).length, restore: tree.remove(node) });
    return changedAt(node.parent ?? node);
  };
  const undo = () => {
    const last = removals.pop();
    last?.restore();
    return last && changedAt(last.node);
  };
  const promoter = button(t("makeMainLine"), () => rearrange(() => tree.promote(study.node)), { icon: "up" });
  const closer = button(t("endHere"), () => rearrange(() => setClosed(study.node, true)), { icon: "flag" });
  const remover = button(t("deleteFromHere"), remove, { icon: "bin" });
  const removed = h("span", { class: "muted small", role: "status" });
  const undoer = h("div", "row spread", removed, button(t("undo"), undo, { icon: "undo" }));
  study.on("node", (node) => {
    comment.value = node.comment;
    remover.disabled = !node.parent;
    promoter.disabled = !node.parent || tree.mainLine().includes(node);
    closer.hidden = closingsOf(node).length === 0 || isClosed(node);
    undoer.hidden = removals.length === 0;
    if (!undoer.hidden) fill(removed, t("movesDeleted", { n: removals[removals.length - 1].moves }));
  });
  return h(
    "div",
    "stack notes",
    bookmarks(study),
    comment,
    undoer,
    h("div", "row wrap even", promoter, closer, remover),
  );
}
