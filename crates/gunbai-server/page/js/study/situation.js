// A line on how things stand on the board: the game is over, or mate is threatened.

/** @import { Move } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */

import { Refused, call, newestOnly } from "../net/api.js";
import { t } from "../texts/index.js";
import { mateLength, moveLabel, resultName, sideName } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @type {(study: StudyState, mate: Move[]) => HTMLElement} */
function threatButton({ variant, board }, mate) {
  const words = t("mateThreatened", { side: sideName(variant, mate[0].side), n: mateLength(variant, mate.length) });
  const show = () => board.setArrows([{ ...mate[0], tone: "bad" }]);
  return button(words, show, { class: "threat", title: mate.map(moveLabel).join(" ") });
}

/** @type {(study: StudyState, hasEngine: boolean) => HTMLElement} */
export function situation(study, hasEngine) {
  const line = h("p", { class: "situation", role: "status" });
  const newest = newestOnly(study.signal);
  study.on("view", async () => {
    const { variant, board, exercise } = study;
    const { view } = board;
    fill(line, view?.result && h("strong", {}, resultName(variant, view.result)));
    if (!view || view.result || exercise || !hasEngine) return;
    try {
      const threat = await newest(call("threat", { variant: variant.id, position: view.position }));
      if (view === board.view && threat.line.length > 0) fill(line, threatButton(study, threat.line));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // Silence would say that there is no threat.
      if (view === board.view) fill(line, h("span", "muted", t("threatUnknown")));
    }
  });
  return line;
}
