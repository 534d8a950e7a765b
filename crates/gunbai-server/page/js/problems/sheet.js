// A sheet of problems for paper: six diagrams to a page, and the answers on a page of their own.

/** @import { Move, Side } from "../net/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { StudyState } from "../study/state.js" */

import { call } from "../net/api.js";
import { preferences } from "../preferences.js";
import { go, notice } from "../router.js";
import { recall, remember } from "../storage.js";
import { t } from "../texts/index.js";
import { gameName, moveLabel, sideName } from "../texts/phrases.js";
import { button, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/messages.js";

const ON_A_PAGE = 6;
/** How much of a game's continuation is the answer to one of its positions. */
const ANSWER_PLIES = 5;

/** @typedef {{variant: string, position: string, bottom: Side, caption: string, answer: Move[]}} Figure */
/** @typedef {{title: string, figures: Figure[]}} Sheet */

/** @type {Sheet | null} */
let latest = recall("sessionStorage", "sheet");

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  remember("sessionStorage", "sheet", (latest = sheet));
  go("#/sheet");
}

/**
 * Asks which positions of a study to print. The one on the board and those with a comment are ticked.
 * @param {StudyState} study
 */
export function chooseForSheet(study) {
  const { variant, tree, board } = study;
  const nodes = [...new Set([tree.root, ...tree.mainLine(), study.node])];
  const boxes = nodes.map((node) => h("input", { type: "checkbox", checked: node === study.node || !!node.comment }));
  const labels = nodes.map(({ ply, move }) => (move ? `${ply}. ${moveLabel(move)}` : t("startPosition")));
  /** @type {(node: import("../study/tree.js").Node, index: number) => Figure[]} */
  const figure = (node, index) => {
    const answer = [];
    for (let next = tree.next(node); next?.move && answer.length < ANSWER_PLIES; next = tree.next(next))
      answer.push(next.move);
    const turn = answer.length > 0 ? t("turnOf", { side: sideName(variant, answer[0].side) }) : labels[index];
    const caption = node.comment.split("\n")[0] || turn;
    const shown = { variant: variant.id, position: study.position(node), bottom: board.surface.bottom };
    return boxes[index].checked ? [{ ...shown, caption, answer }] : [];
  };
  const accept = () => {
    const figures = nodes.flatMap(figure);
    if (figures.length === 0) return toast(t("choosePositions"));
    return openSheet({ title: tree.about.players.filter(Boolean).join(" – ") || gameName(variant), figures });
  };
  const list = boxes.map((box, index) => h("label", "row", box, labels[index]));
  openDialog(
    t("choosePositions"),
    h("div", "position-choice", list),
    h("div", "row end", button(t("makeSheet"), accept, { class: "primary" })),
  );
}

/** @type {(figure: Figure, number: number, signal: AbortSignal) => Promise<HTMLElement>} */
async function drawFigure({ variant, position, bottom, caption }, number, signal) {
  const wanted = { variant, position, set: preferences.pieces, flipped: bottom === "second", book: true };
  const src = URL.createObjectURL(new Blob([(await call("diagram", wanted)).svg], { type: "image/svg+xml" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(src));
  const name = t("problemNumber", { n: number });
  return h("figure", {}, h("figcaption", {}, h("strong", {}, name), " ", caption), h("img", { src, alt: name }));
}

/** @type {Screen} */
export async function sheetScreen({ signal }) {
  if (!latest) return notice(t("noSuchPage"), "");
  const { title, figures } = latest;
  const pages = [];
  for (let first = 0; first < figures.length && !signal.aborted; first += ON_A_PAGE) {
    const some = figures.slice(first, first + ON_A_PAGE);
    const drawn = await Promise.all(some.map((figure, index) => drawFigure(figure, first + index + 1, signal)));
    pages.push(h("section", "paper", h(first === 0 ? "h1" : "h2", {}, title), h("div", "figures", drawn)));
  }
  const answers = figures.flatMap(({ answer }, index) => {
    const moves = answer.map((move) => h("span", {}, moveLabel(move)));
    return moves.length > 0 ? [h("li", {}, h("strong", {}, t("problemNumber", { n: index + 1 })), moves)] : [];
  });
  const tools = [
    button(t("goBack"), () => history.back(), { icon: "back" }),
    button(t("print"), () => print(), { class: "primary" }),
  ];
  return h(
    "div",
    "problem-sheet",
    h("div", "row spread", tools),
    pages,
    answers.length > 0 && h("section", "paper", h("h2", {}, t("answers")), h("ol", "answers", answers)),
  );
}
