// The moves that the library's games played from the position on the board, and how they scored.

/** @import { Continuation, PlannedMove, Variant } from "../net/types.js" */
/** @import { StudyState } from "../study/state.js" */

import { SIDES } from "../board/pieces.js";
import { address, call, newestOnly } from "../net/api.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { h, refill, set } from "../ui/dom.js";
import { namesText, sideList } from "../ui/openings.js";

/** A narrower part of the bar has no room for its figure. */
const LEAST_LABELLED = 15;
const TYPING_MS = 200;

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

/** @type {(study: StudyState, plans: PlannedMove[]) => HTMLElement[]} */
function repertoire(study, plans) {
  if (plans.length === 0) return [h("p", "muted", t("noMovesKnown"))];
  const { node } = study;
  const rows = plans.map(({ move, openings }) => {
    const play = button(moveLabel(move), () => study.follow(node, [move]), { class: "plain" });
    return h("tr", {}, h("td", {}, play), h("td", "named small", namesText(openings)));
  });
  return [h("p", "muted small", t("fromRepertoire")), h("table", {}, h("tbody", {}, rows))];
}

/** @type {(study: StudyState) => {element: HTMLElement, refresh: () => Promise<void>}} */
export function explorerPane(study) {
  const player = h("input", {
    type: "search",
    placeholder: t("player"),
    "aria-label": t("player"),
    spellcheck: "false",
  });
  const sides = set(
    sideList("", () => refresh()),
    { "aria-label": t("playedAs"), disabled: true },
  );
  const results = h("div", { class: "stack", "data-repeats": true });
  const element = h("div", "stack explorer", h("div", "row", player, sides), results);
  let timer = 0;
  player.addEventListener("input", () => {
    sides.disabled = player.value.trim() === "";
    clearTimeout(timer);
    timer = setTimeout(() => refresh(), TYPING_MS);
  });
  const newest = newestOnly(study.signal);
  const refresh = async () => {
    const { variant, node, board } = study;
    if (element.hidden || !board.view) return;
    const { position } = board.view;
    const [name, side] = [player.value.trim(), SIDES.find((each) => each === sides.value)];
    const query = { variant: variant.id, position: study.position(), player: name, side };
    const { moves, plans } = await newest(call("explorer", query)).catch((error) => {
      // The moves of the last position must not pass for those of this one.
      refill(results, h("div", "row", button(t("tryAgain"), refresh)));
      throw error;
    });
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
      {
        href:
          address`#/library?variant=${variant.id}&position=${position}` +
          (name && address`&player=${name}&side=${side ?? ""}`),
      },
      t("gamesWithPosition"),
    );
    refill(
      results,
      rows.length > 0 ? h("table", {}, h("thead", {}, head), h("tbody", {}, rows)) : repertoire(study, plans),
      games,
    );
  };
  study.on("view", refresh);
  return { element, refresh };
}
