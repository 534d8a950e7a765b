// A line on how things stand on the board: the game is over, or mate is threatened.

/** @import { Move, View } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */

import { Refused, call } from "../net/api.js";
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
  const { variant, board } = study;
  const line = h("p", { class: "situation", role: "status" });
  /** @param {View} view */
  const seekThreat = async (view) => {
    const isWanted = () => view === board.view && !study.exercise && !study.signal.aborted;
    if (!isWanted()) return;
    try {
      const { line: mate } = await call("threat", { variant: variant.id, position: view.position });
      if (isWanted() && mate.length > 0) fill(line, threatButton(study, mate));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // Silence would say that there is no threat.
      if (isWanted()) fill(line, h("span", "muted", t("threatUnknown")));
    }
  };
  /** One search runs at a time, so the positions that the user passes quickly cost none. */
  let searches = Promise.resolve();
  study.on("view", () => {
    const { view } = board;
    fill(line, view?.result && h("strong", {}, resultName(variant, view.result)));
    if (view && !view.result && hasEngine) searches = searches.then(() => seekThreat(view));
  });
  return line;
}
