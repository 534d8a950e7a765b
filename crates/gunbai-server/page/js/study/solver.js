// The mate solver's pane.

/** @import { Move } from "../net/types.js" */
/** @import { Desk } from "./desk.js" */

import { EngineLine } from "../net/sockets.js";
import { t } from "../texts/index.js";
import { mateLength } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { moveButton } from "../ui/table.js";

/** @type {(desk: Desk) => HTMLElement} */
export function solverPane(desk) {
  const pane = h("div", "stack solver");
  const engine = new EngineLine(desk.signal);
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
  /** @param {{verdict: "mate" | "nomate" | "unknown", moves: Move[], shortest: boolean}} answer */
  const show = ({ verdict, moves, shortest }) => {
    const node = (solved = desk.node);
    const headline =
      verdict === "mate" ? t("mateIn", { n: mateLength(desk.variant, moves.length) }) : t(`solver-${verdict}`);
    const line = moves.map((move, index) =>
      moveButton(desk.variant, index + 1, move, () => desk.follow(node, moves, index)),
    );
    const add = button(t("playThrough"), () => desk.follow(node, moves, 0), { icon: "play" });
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
      .run({ type: "solve", variant: desk.variant.id, position: desk.position() }, show)
      .finally(() => solved || invite());
  };
  desk.on("node", () => {
    engine.stop();
    // A solution stays in view while the user plays through it.
    let node = desk.node;
    while (node !== solved && node.parent) node = node.parent;
    if (node !== solved || !pane.querySelector(".move")) invite();
  });
  return pane;
}
