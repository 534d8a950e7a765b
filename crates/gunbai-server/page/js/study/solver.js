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
import { childBy } from "./tree.js";

/**
 * Adds a whole solution below `root`, and gives its nodes. The user's own lines and comments stay as they are.
 * @type {(study: StudyState, root: Node, solution: Unfolded) => Node[]}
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
  return [book, ...lines].flat();
}

/**
 * Whether `node` is reached from `root` by the first so many of `moves`.
 * @type {(root: Node, moves: Solved["moves"], node: Node) => boolean}
 */
function isOnLine(root, moves, node) {
  /** @type {Node | undefined} */
  let reached = root;
  for (const move of moves) if (reached && reached !== node) reached = childBy(reached, move);
  return reached === node;
}

/** @type {(study: StudyState) => HTMLElement} */
export function solverPane(study) {
  const pane = h("div", "stack");
  const engine = new EngineSocket(study.signal);
  /** @type {(() => boolean) | null} Whether what the pane shows, or waits for, still concerns the study. */
  let applies = null;

  const invite = () => {
    engine.stop();
    applies = null;
    refill(pane, h("p", "muted", t("solverLead")));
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
    if (verdict !== "mate") return present(t(`solver-${verdict}`), false);
    const line = moves.map((move, index) =>
      moveButton(study.variant, index + 1, move, () => study.follow(node, moves, index)),
    );
    const notes = [!shortest && t("maybeShorter")];
    const grafted = new Set("variations" in answer ? graft(study, node, answer) : []);
    if ("variations" in answer)
      notes.push(t("variationsAdded", { n: answer.variations.length }), !answer.complete && t("someLeftOut"));
    // A solution stays in view while the user plays through it, and no longer.
    applies = () => grafted.has(study.node) || isOnLine(node, moves, study.node);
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

  for (const change of /** @type {const} */ (["node", "tree"]))
    study.on(change, () => applies && !applies() && invite());
  invite();
  const buttons = [
    button(t("findMate"), () => solve("solve"), { class: "primary" }),
    button(t("wholeSolution"), () => solve("unfold")),
    button(t("checkLine"), check),
  ];
  return h("div", "stack solver", h("div", "row wrap even", buttons), pane);
}
