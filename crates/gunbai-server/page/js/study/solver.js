// The mate solver's pane.

/** @import { Solved } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */

import { EngineSocket } from "../net/sockets.js";
import { t } from "../texts/index.js";
import { mateLength } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { moveButton } from "../ui/table.js";

/** @type {(study: StudyState) => HTMLElement} */
export function solverPane(study) {
  const pane = h("div", "stack solver");
  const engine = new EngineSocket(study.signal);
  /** @type {import("./tree.js").Node | undefined} The node that the pane speaks of. */
  let solved;
  const invite = () => {
    solved = undefined;
    refill(
      pane,
      h("p", "muted", t("solverLead")),
      h("div", "row", button(t("findMate"), solve, { class: "primary", icon: "search" })),
    );
  };
  /** @param {Solved} answer */
  const show = ({ verdict, moves, shortest }) => {
    const node = (solved = study.node);
    const headline =
      verdict === "mate" ? t("mateIn", { n: mateLength(study.variant, moves.length) }) : t(`solver-${verdict}`);
    const line = moves.map((move, index) =>
      moveButton(study.variant, index + 1, move, () => study.follow(node, moves, index)),
    );
    const add = button(t("playThrough"), () => study.follow(node, moves, 0), { icon: "play" });
    const caveat = verdict === "mate" && !shortest && h("span", "muted small", t("maybeShorter"));
    refill(
      pane,
      h("div", "row spread", h("h2", {}, headline), verdict === "mate" && add),
      caveat,
      h("div", "solution", line),
    );
    announce(headline);
  };
  const solve = async () => {
    solved = undefined;
    refill(
      pane,
      h("p", {}, t("solving")),
      h(
        "div",
        "row",
        button(t("stop"), () => engine.stop()),
      ),
    );
    await engine
      .run(
        { type: "solve", variant: study.variant.id, position: study.position() },
        (answer) => answer.type === "solved" && show(answer),
      )
      .finally(() => solved || invite());
  };
  study.on("node", () => {
    engine.stop();
    // A solution stays in view while the user plays through it.
    let node = study.node;
    while (node !== solved && node.parent) node = node.parent;
    if (node !== solved || !pane.querySelector(".move")) invite();
  });
  return pane;
}
