// What the solver found in a composer's line, as a list that drives the board.

/** @import { Checked } from "../net/types.js" */
/** @import { StudyState } from "../study/state.js" */
/** @import { Node } from "../study/tree.js" */

import { lookUp, t } from "../texts/index.js";
import { pieceName } from "../texts/phrases.js";
import { PROBLEMS } from "../texts/problems.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveButton } from "../ui/table.js";

/** @typedef {Checked["findings"][number]} Finding */

/**
 * Puts the place of a finding on the board, with an arrow for its move or a ring round its piece.
 * @type {(study: StudyState, node: Node, finding: Finding) => Promise<void>}
 */
async function point(study, node, { kind, fault, moves, square }) {
  await study.goTo(node);
  const mark = square ? { to: square } : moves[0];
  const tone = kind === "correction" ? "good" : fault ? "bad" : "other";
  if (mark) study.board.setArrows([{ ...mark, tone }]);
}

/**
 * The findings for `line`, which begins with the root. The gravest is shown on the board at once.
 * @type {(study: StudyState, line: Node[], checked: Checked) => HTMLElement}
 */
export function checkReport(study, line, { findings }) {
  if (findings.length === 0) return h("p", "muted", t("noBlemish"));
  const items = findings.map((finding) => {
    const { kind, fault, ply, moves, square, pieces } = finding;
    const name = button(lookUp(PROBLEMS, `flaw-${kind}`) ?? kind, () => point(study, line[ply], finding), {
      class: fault ? "flaw fault" : "flaw",
    });
    const shown = moves.map((move, index) =>
      moveButton(study.variant, ply + index + 1, move, () => study.follow(line[ply], moves, index)),
    );
    const about = square ?? pieces.map((piece) => pieceName(study.variant, piece)).join(", ");
    return h("li", { class: "solution", "data-flaw": kind }, name, shown, about && h("span", {}, about));
  });
  if (findings[0].fault) point(study, line[findings[0].ply], findings[0]);
  return h("ol", "findings", items);
}
