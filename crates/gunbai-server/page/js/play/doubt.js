// What the coach has against the last move, in words and on the board.

/** @import { Arrow } from "../board/shapes.js" */
/** @import { Doubt, Variant } from "../net/types.js" */

import { answerArrows, findingArrows, reviewText } from "../study/findings.js";
import { t } from "../texts/index.js";
import { moveLabel } from "../texts/phrases.js";

/**
 * A move that is punished is shown by its punishment, so the user can still find a better one. Any other is
 * shown by what was better.
 * @type {(variant: Variant, doubt: Doubt) => {text: string, arrows: Arrow[]}}
 */
export function explainDoubt(variant, doubt) {
  const [text, punishment] = [reviewText(variant, doubt), findingArrows(doubt)];
  const [better] = doubt.line;
  if (punishment.length > 0 || !better) return { text, arrows: punishment };
  return { text: `${text} ${t("betterWas", { move: moveLabel(better) })}`, arrows: answerArrows(doubt) };
}
