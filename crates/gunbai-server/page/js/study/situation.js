// A line on how things stand on the board.

/** @import { StudyState } from "./state.js" */

import { resultName } from "../texts/phrases.js";
import { fill, h } from "../ui/dom.js";

/** @type {(study: StudyState) => HTMLElement} */
export function situation(study) {
  const line = h("p", { class: "situation", role: "status" });
  study.on("view", () => {
    const result = study.board.view?.result;
    fill(line, result && h("strong", {}, resultName(study.variant, result)));
  });
  return line;
}
