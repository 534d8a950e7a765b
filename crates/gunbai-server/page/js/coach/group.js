// The games behind one row of a chart.

/** @import { GroupGame, Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { SIDES } from "../board/pieces.js";
import { fetchLessons } from "../learn/course.js";
import { address, call, fetchVariant } from "../net/api.js";
import { notice } from "../router.js";
import { t } from "../texts/index.js";
import { gameName, sideName } from "../texts/phrases.js";
import { patientButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { remedies } from "./advice.js";
import { CHARTS, groupName } from "./charts.js";

/** @type {(variant: Variant, game: GroupGame) => HTMLElement} */
function gameRow(variant, { id, players, side, date, own, ply }) {
  const [first, second] = SIDES.map((each, index) =>
    h(each === side ? "strong" : "span", {}, players[index] || sideName(variant, each)),
  );
  const about = [
    date,
    ply === null ? t("groupMistakes", { mistakes: own.mistakes, n: own.moves }) : t("atMove", { n: ply }),
  ];
  const link = h(
    "a",
    { href: address`#/study?game=${id}&ply=${ply ?? 0}` },
    h("span", "players", first, " – ", second),
    h("span", "about muted small", about.filter(Boolean).join(" · ")),
    h("strong", "score", own.wins ? t("gameWon") : own.losses ? t("gameLost") : own.draws ? t("gameDrawn") : "–"),
  );
  return h("li", {}, link);
}

/** @type {Screen} */
export async function groupScreen({ path: [id = "", name, key] }) {
  const chart = CHARTS.find((each) => each === name);
  const [variant, insights] = await Promise.all([fetchVariant(id), call("insights", { variant: id })]);
  const group = chart && insights[chart].find((each) => each.key === key);
  if (!chart || !group) return notice(t("noSuchPage"), "");
  const list = h("ol", "card games");
  const foot = h("div", "foot");
  /** @param {number | null} before */
  const load = async (before) => {
    const { games, next } = await call("groupGames", { variant: id, chart, key, before });
    list.append(...games.map((game) => gameRow(variant, game)));
    fill(foot, next !== null && patientButton(t("more"), () => load(next)));
  };
  await load(null);
  return h(
    "div",
    "sheet stack",
    h("a", { class: "crumb", href: address`#/coach/${id}` }, icon("back"), t("coach")),
    h("h1", {}, groupName(variant, insights, chart, key)),
    h("p", "muted", [gameName(variant), t(`chart-${chart}`), t("groupGames", { n: group.games })].join(" · ")),
    chart === "findings" && remedies(variant, await fetchLessons(variant), key),
    list,
    foot,
  );
}
