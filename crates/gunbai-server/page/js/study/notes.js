// The current move's comment, what can be done to the move, and the game's details.

/** @import { StudyState } from "./state.js" */

import { SIDES } from "../board/pieces.js";
import { lookUp, t } from "../texts/index.js";
import { HEADERS } from "../texts/names.js";
import { sideName } from "../texts/phrases.js";
import { button, confirmThen, field, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** The headers that hold the players, and those that a game is offered even if it lacks them. */
const PLAYERS = ["First", "Second"];
const OFFERED = ["Event", "Start"];

/** @type {(study: StudyState) => HTMLElement} */
export function notesPane(study) {
  const comment = h("textarea", { "aria-label": t("comment"), placeholder: t("commentHere"), rows: 2 });
  comment.addEventListener("input", () => {
    study.node.comment = comment.value;
    study.tell("tree");
  });
  const promote = () => {
    study.tree.promote(study.node);
    study.tell("tree");
    study.tell("node");
  };
  const remove = () => {
    const { node } = study;
    study.tree.remove(node);
    study.tell("tree");
    return study.goTo(node.parent ?? node);
  };
  const askToRemove = () =>
    study.node.children.length > 0 || study.node.comment
      ? confirmThen(t("deleteMovesQuestion"), t("delete"), remove)
      : remove();
  const promoter = button(t("makeMainLine"), promote, { icon: "up" });
  const remover = button(t("deleteFromHere"), askToRemove, { icon: "bin" });
  study.on("node", () => {
    const { node, tree } = study;
    comment.value = node.comment;
    remover.disabled = !node.parent;
    promoter.disabled = !node.parent || tree.mainLine().includes(node);
  });
  return h("div", "stack notes", comment, h("div", "row even", promoter, remover));
}

/**
 * Lets the user edit the players' names and the record's other headers.
 * @param {StudyState} study
 */
export function openDetails(study) {
  const { about } = study.tree;
  /** @type {(name: string, label: string) => HTMLElement} */
  const headerField = (name, label) => {
    const input = h("input", { value: about.headers.find(([key]) => key === name)?.[1] ?? "" });
    input.addEventListener("input", () => {
      const headers = new Map(about.headers).set(name, input.value);
      about.headers = [...headers].filter(([, value]) => value !== "");
      about.players = PLAYERS.map((key) => headers.get(key) ?? "");
      study.tell("tree");
    });
    return field(label, input);
  };
  const others = new Set([
    ...OFFERED,
    ...about.headers.map(([name]) => name).filter((name) => !PLAYERS.includes(name)),
  ]);
  const dialog = openDialog(
    t("details"),
    h(
      "div",
      "row",
      SIDES.map((side, index) => headerField(PLAYERS[index], sideName(study.variant, side))),
    ),
    [...others].map((name) => headerField(name, lookUp(HEADERS, name) ?? name)),
    h(
      "div",
      "row end",
      button(t("done"), () => dialog.close(), { class: "primary" }),
    ),
  );
}
