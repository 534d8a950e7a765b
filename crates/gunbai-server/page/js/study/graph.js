// The first player's winning chances through a game.

/** @import { Side } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */

import { t } from "../texts/index.js";
import { fill, h, svg } from "../ui/dom.js";
import { isTurningPoint, verdictOf } from "./findings.js";

/**
 * Draws the graph. A click goes to that move; the arrow keys do the same for the keyboard.
 * @type {(study: StudyState) => HTMLElement}
 */
export function graph(study) {
  const line = [study.tree.root, ...study.tree.mainLine()];
  const across = (/** @type {number} */ ply) => (100 * ply) / Math.max(1, line.length - 1);
  /** @type {(side: Side, chances: number) => number} */
  const down = (side, chances) => 96 - 92 * (side === "first" ? chances : 1 - chances);
  const reviewed = line.flatMap(({ ply, review }) => (review ? { ...review, ply } : []));
  const points = reviewed.map(({ ply, side, chances }) => `L${across(ply)} ${down(side, chances)}`).join("");
  const curve = `M0 ${reviewed.length > 0 ? down(reviewed[0].side, reviewed[0].best_chances) : 50}${points}`;
  const area = svg("path", { class: "area", d: `${curve}V50H0z` });
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "axis", d: "M0 50H100" }),
    area,
    svg("path", { class: "curve", d: curve }),
    line.includes(study.node) && svg("path", { class: "cursor", d: `M${across(study.node.ply)} 0V100` }),
  );
  const dots = reviewed.map((review) => {
    const classes = [verdictOf(review), isTurningPoint(review) && "turning"].filter(Boolean);
    const place = { "--x": across(review.ply), "--y": down(review.side, review.chances) };
    return classes.length > 0 && h("span", { class: `spot ${classes.join(" ")}`, ...place });
  });
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => {
    const { left, width } = picture.getBoundingClientRect();
    const ply = Math.round(((event.clientX - left) / width) * (line.length - 1));
    study.goTo(line[Math.max(0, Math.min(line.length - 1, ply))]);
  };
  return fill(h("div", { class: "graph", role: "img", "aria-label": t("graph"), onpointerdown }), picture, dots);
}
