// The current move's comment, what can be done to the move, and the game's details.

/** @import { Desk } from "./desk.js" */

import { SIDES } from "../board/pieces.js";
import { lookUp, t } from "../texts/index.js";
import { HEADERS } from "../texts/names.js";
import { sideName } from "../texts/phrases.js";
import { button, confirmThen, field, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** The headers that hold the players, and those that a game is offered even if it lacks them. */
const PLAYERS = ["First", "Second"];
const OFFERED = ["Event", "Start"];

/** @type {(desk: Desk) => HTMLElement} */
export function notesPane(desk) {
  const comment = h("textarea", { "aria-label": t("comment"), placeholder: t("commentHere"), rows: 2 });
  comment.addEventListener("input", () => {
    desk.node.comment = comment.value;
    desk.tell("tree");
  });
  const promote = () => {
    desk.tree.promote(desk.node);
    desk.tell("tree");
    desk.tell("node");
  };
  const remove = () => {
    const { node } = desk;
    desk.tree.remove(node);
    desk.tell("tree");
    return desk.goTo(node.parent ?? node);
  };
  const askToRemove = () =>
    desk.node.children.length > 0 || desk.node.comment
      ? confirmThen(t("deleteMovesQuestion"), t("delete"), remove)
      : remove();
  const promoter = button(t("makeMainLine"), promote, { icon: "up" });
  const remover = button(t("deleteFromHere"), askToRemove, { icon: "bin" });
  desk.on("node", () => {
    const { node, tree } = desk;
    comment.value = node.comment;
    remover.disabled = !node.parent;
    promoter.disabled = !node.parent || tree.mainLine().includes(node);
  });
  return h("div", "stack notes", comment, h("div", "row even", promoter, remover));
}

/**
 * Lets the user edit the players' names and the record's other headers.
 * @param {Desk} desk
 */
export function openDetails(desk) {
  const { about } = desk.tree;
  /** @type {(name: string, label: string) => HTMLElement} */
  const headerField = (name, label) => {
    const input = h("input", { value: about.headers.find(([key]) => key === name)?.[1] ?? "" });
    input.addEventListener("input", () => {
      const headers = new Map(about.headers).set(name, input.value);
      about.headers = [...headers].filter(([, value]) => value !== "");
      about.players = PLAYERS.map((key) => headers.get(key) ?? "");
      desk.tell("tree");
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
      SIDES.map((side, index) => headerField(PLAYERS[index], sideName(desk.variant, side))),
    ),
    [...others].map((name) => headerField(name, lookUp(HEADERS, name) ?? name)),
    h(
      "div",
      "row end",
      button(t("done"), () => dialog.close(), { class: "primary" }),
    ),
  );
}
