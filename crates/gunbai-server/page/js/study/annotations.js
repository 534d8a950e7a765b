// What a record says beside its moves: marks, times, bookmarks and endings.

/** @import { Closing, Variant } from "../net/types.js" */
/** @import { Node } from "./tree.js" */

import { lookUp, t } from "../texts/index.js";
import { resultName, writesJapanese } from "../texts/phrases.js";
import { STUDY } from "../texts/study.js";
import { h } from "../ui/dom.js";
import { verdictOf } from "./findings.js";
import { closingsOf, isClosed } from "./tree.js";

/** @type {Record<string, string>} */
export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??", good: "!", brilliant: "!!", interesting: "!?" };

/**
 * The verdict of the review, or else that of the record's author.
 * @type {(node: Node) => HTMLElement | null}
 */
export function glyph({ review, extra }) {
  const mark = verdictOf(review) ?? extra?.mark;
  if (!mark) return null;
  return h("span", { class: `glyph ${mark}`, role: "img", "aria-label": lookUp(STUDY, mark) }, GLYPHS[mark]);
}

/** @type {(milliseconds: number) => HTMLElement} */
export function timeSpent(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h("span", { class: "spent", title: t("timeSpent") }, text);
}

/** @type {(name: string | undefined) => HTMLElement | null} */
export const bookmark = (name) => (name ? h("span", { class: "bookmark", title: t("bookmarks") }, name) : null);

/** @type {(text: string) => HTMLElement | null} */
export const remark = (text) => (text ? h("span", "comment", text) : null);

/** @type {(variant: Variant, closing: Closing) => string} */
function closingText(variant, { text, labels, winner }) {
  if (labels) return t("foul", { move: labels[Number(writesJapanese())] });
  return lookUp(STUDY, `ending-${text}`) ?? resultName(variant, { winner, reason: text });
}

/**
 * The fouls and endings after a node, each with its own notes. Those that its line passes by are variations.
 * @type {(variant: Variant, node: Node) => (HTMLElement | null)[]}
 */
export function endings(variant, node) {
  return closingsOf(node).flatMap((first, index) => {
    // A foul is followed by the loss that it caused.
    const parts = [first, ...first.extra.closings].flatMap((closing) => [
      h("strong", "ending", closingText(variant, closing), !!closing.extra.time && timeSpent(closing.extra.time)),
      bookmark(closing.extra.bookmark),
      remark(closing.comment),
    ]);
    return index === 0 && isClosed(node) ? parts : h("div", { class: "variation", "--depth": 1 }, parts);
  });
}
