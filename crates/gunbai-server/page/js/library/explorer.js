// The moves that the library's games played from the position on the board, and how they scored.

/** @import { Continuation, Variant } from "../net/types.js" */
/** @import { StudyState } from "../study/state.js" */

import { SIDES } from "../board/pieces.js";
import { address, call, newestOnly } from "../net/api.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";

/** A narrower part of the bar has no room for its figure. */
const LEAST_LABELLED = 15;

/** @type {(variant: Variant, entry: Continuation) => HTMLElement} */
function scoreBar(variant, { wins, draws }) {
  const [first, second] = SIDES.map((side) => t("wins", { side: sideName(variant, side) }));
  const parts = /** @type {const} */ ([
    ["first", first, wins[0]],
    ["drawn", t("drawn"), draws],
    ["second", second, wins[1]],
  ]);
  const label = parts.map(([, name, count]) => `${name}: ${count}`).join(", ");
  const spans = parts.map(([kind, , count]) => {
    const share = Math.round((100 * count) / (wins[0] + wins[1] + draws));
    return count > 0 && h("span", { class: kind, "--part": count }, share >= LEAST_LABELLED && `${share}%`);
  });
  return h("div", { class: `scores ${variant.notation}`, role: "img", "aria-label": label, title: label }, spans);
}

/** @type {(study: StudyState) => {element: HTMLElement, refresh: () => Promise<void>}} */
export function explorerPane(study) {
  const element = h("div", "stack explorer");
  const newest = newestOnly(study.signal);
  const refresh = async () => {
    const { variant, node, board } = study;
    if (element.hidden || !board.view) return;
    const { position } = board.view;
    const { moves } = await newest(call("explorer", { variant: variant.id, position }));
    const rows = moves.map((entry) => {
      const play = button(moveLabel(entry.move), () => study.follow(node, [entry.move]), { class: "plain" });
      return h("tr", {}, h("td", {}, play), h("td", {}, entry.games), h("td", {}, scoreBar(variant, entry)));
    });
    const head = h(
      "tr",
      {},
      [t("move"), t("games"), t("results")].map((name) => h("th", "caption", name)),
    );
    const games = h(
      "a",
      { href: address`#/library?variant=${variant.id}&position=${position}` },
      t("gamesWithPosition"),
    );
    refill(
      element,
      rows.length > 0 ? h("table", {}, h("thead", {}, head), h("tbody", {}, rows)) : h("p", "muted", t("noMovesKnown")),
      games,
    );
  };
  study.on("view", refresh);
  return { element, refresh };
}
