// The mate solver's pane: a mate, its whole tree, and the check of one's own line.

/** @import { EngineRequest, JobAnswer, Solved, Unfolded } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */
/** @import { Node } from "./tree.js" */

import { EngineSocket } from "../net/sockets.js";
import { checkReport } from "../problems/check.js";
import { t } from "../texts/index.js";
import { mateLength } from "../texts/phrases.js";
import { button, iconButton } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { announce, toast } from "../ui/messages.js";
import { moveButton } from "../ui/table.js";
import { pathTo } from "./tree.js";

/**
 * Adds a whole solution below `root`. The user's own lines and comments stay as they are.
 * @type {(study: StudyState, root: Node, solution: Unfolded) => void}
 */
function graft(study, root, { moves, variations }) {
  /** @type {(head: Node[], line: Unfolded["moves"]) => Node[]} */
  const grow = (head, line) => {
    for (const move of line) head.push(study.tree.add(head[head.length - 1], move));
    return head;
  };
  const book = grow([root], moves);
  /** @type {Node[][]} */
  const lines = [];
  for (const { kind, parent, ply, moves: line } of variations) {
    lines.push(grow((parent === null ? book : lines[parent]).slice(0, ply + 1), line));
    const first = lines[lines.length - 1][ply + 1];
    if (first && kind !== "defence") first.comment ||= t(kind === "try" ? "flaw-no-mate" : "matesToo");
  }
  study.tell("tree");
}

/** @type {(study: StudyState) => HTMLElement} */
export function solverPane(study) {
  const pane = h("div", "stack solver");
  const engine = new EngineSocket(study.signal);
  /** Whether what the pane shows, or waits for, still concerns the study. */
  let applies = () => false;

  const invite = () => {
    engine.stop();
    applies = () => false;
    const buttons = [
      button(t("findMate"), () => solve("solve"), { class: "primary", icon: "search" }),
      button(t("wholeSolution"), () => solve("unfold")),
      button(t("checkLine"), check),
    ];
    refill(pane, h("p", "muted", t("solverLead")), h("div", "row wrap", buttons));
  };

  /** @type {(headline: string, action: HTMLElement | false, ...content: (HTMLElement | false)[]) => void} */
  const present = (headline, action, ...content) => {
    const closer = iconButton("close", t("close"), invite);
    refill(pane, h("div", "row spread", h("h2", {}, headline), h("div", "row", action, closer)), content);
    announce(headline);
  };

  /** @type {(job: Exclude<EngineRequest, {type: "stop"}>, waiting: string, show: (answer: JobAnswer) => void) => Promise<void>} */
  const run = async (job, waiting, show) => {
    const [awaited, note] = [applies, h("p", {}, waiting)];
    refill(pane, note, h("div", "row", button(t("stop"), invite)));
    await engine.run(job, show).finally(() => applies === awaited && note.isConnected && invite());
  };

  /** @type {(node: Node, answer: Solved | Unfolded) => void} */
  const showMate = (node, answer) => {
    const { verdict, moves, shortest } = answer;
    // A solution stays in view while the user plays through it.
    applies = () => study.node === node || (moves.length > 0 && (!node.parent || pathTo(study.node).includes(node)));
    if (verdict !== "mate") return present(t(`solver-${verdict}`), false);
    const line = moves.map((move, index) =>
      moveButton(study.variant, index + 1, move, () => study.follow(node, moves, index)),
    );
    const notes = [!shortest && t("maybeShorter")];
    if ("variations" in answer) {
      graft(study, node, answer);
      notes.push(t("variationsAdded", { n: answer.variations.length }), !answer.complete && t("someLeftOut"));
    }
    present(
      t("mateIn", { n: mateLength(study.variant, moves.length) }),
      moves.length > 0 && button(t("playThrough"), () => study.follow(node, moves, 0), { icon: "play" }),
      notes.some(Boolean) && h("span", "muted small", notes.filter(Boolean).join(" ")),
      h("div", "solution", line),
    );
  };

  /** @param {"solve" | "unfold"} type */
  const solve = (type) => {
    const { node } = study;
    applies = () => study.node === node;
    return run({ type, variant: study.variant.id, position: study.position() }, t("solving"), (answer) => {
      if (answer.type === "solved" || answer.type === "unfolded") showMate(node, answer);
    });
  };

  const check = () => {
    const line = [study.tree.root, ...study.tree.mainLine()];
    const last = line[line.length - 1];
    if (!last.parent) return toast(t("nothingToCheck"));
    applies = () => study.tree.mainLine().at(-1) === last;
    return run(
      { type: "check", variant: study.variant.id, position: study.position(last) },
      t("checking"),
      (answer) => {
        if (answer.type === "checked") present(t(`check-${answer.verdict}`), false, checkReport(study, line, answer));
      },
    );
  };

  for (const change of /** @type {const} */ (["node", "tree"])) study.on(change, () => applies() || invite());
  return pane;
}
