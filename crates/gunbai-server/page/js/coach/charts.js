// Insights as bar charts. Each row says how many games it rests on, and leads to them.

/** @import { Chart, Group, NamedInsights, Variant } from "../net/types.js" */

import { address } from "../net/api.js";
import { preferences } from "../preferences.js";
import { GROUP_NAMES } from "../texts/coach-groups.js";
import { lookUp, t } from "../texts/index.js";
import { sideName } from "../texts/phrases.js";
import { h } from "../ui/dom.js";
import { nameText } from "../ui/openings.js";

/** @typedef {Exclude<Chart, "all">} Shown */
/** @typedef {{parts: [tone: string, share: number][], figure: string, detail: string}} Bar */

const MOST_ROWS = 12;

/** @type {(share: number) => string} */
const percent = (share) => new Intl.NumberFormat(preferences.language, { style: "percent" }).format(share);

/** @type {(group: Group) => Bar} */
function results({ wins, draws, losses, few }) {
  const decided = wins + draws + losses;
  const part = (/** @type {number} */ games) => games / (decided || 1);
  return {
    parts: [
      ["won", part(wins)],
      ["drawn", part(draws)],
      ["lost", part(losses)],
    ],
    figure: few || decided === 0 ? "" : percent(part(wins + draws / 2)),
    detail: t("groupResults", { wins, draws, losses }),
  };
}

/** @type {(group: Group) => Bar} */
function accuracy({ accuracy: mean, moves, few }) {
  return {
    parts: [["plain", mean / 100]],
    figure: few ? "" : percent(mean / 100),
    detail: t("groupMoves", { n: moves }),
  };
}

/** @type {(group: Group, all: Group[]) => Bar} */
function frequency({ moves }, all) {
  return { parts: [["lost", moves / all[0].moves]], figure: `${moves}×`, detail: "" };
}

/** @type {(group: Group, all: Group[]) => Bar} */
function mistakes(group, all) {
  const rate = (/** @type {Group} */ each) => each.mistakes / each.moves;
  return {
    parts: [["lost", rate(group) / (Math.max(...all.map(rate)) || 1)]],
    figure: group.few ? "" : percent(rate(group)),
    detail: t("groupMistakes", { mistakes: group.mistakes, n: group.moves }),
  };
}

/** @type {Record<Shown, (group: Group, all: Group[]) => Bar>} In the order of showing. */
const BARS = {
  findings: frequency,
  phases: accuracy,
  clock: mistakes,
  months: accuracy,
  sides: results,
  openings: results,
  castles: results,
};

export const CHARTS = /** @type {Shown[]} */ (Object.keys(BARS));

/** @type {(variant: Variant, insights: NamedInsights, chart: Shown, key: string) => string} */
export function groupName(variant, { names }, chart, key) {
  if (chart === "sides") return sideName(variant, key === "first" ? "first" : "second");
  const months = new Intl.DateTimeFormat(preferences.language, { year: "numeric", month: "long", timeZone: "UTC" });
  if (chart === "months") return months.format(new Date(key));
  const name = names.find(({ id }) => id === key);
  return name ? nameText(name) : (lookUp(GROUP_NAMES, key) ?? key);
}

/** @type {(variant: Variant, insights: NamedInsights, chart: Shown) => HTMLElement | false} */
function drawChart(variant, insights, chart) {
  const groups = chart === "months" ? insights.months.slice(-MOST_ROWS) : insights[chart].slice(0, MOST_ROWS);
  const rows = groups.map((group) => {
    const { parts, figure, detail } = BARS[chart](group, groups);
    const basis = [t("groupGames", { n: group.games }), detail].filter(Boolean).join(" · ");
    const link = h(
      "a",
      {
        href: address`#/insight/${variant.id}/${chart}/${group.key}`,
        class: group.few ? "few" : null,
        "data-id": `${chart} ${group.key}`,
      },
      h("span", {}, groupName(variant, insights, chart, group.key)),
      h("strong", {}, figure),
      h(
        "span",
        "chart-bar",
        parts.map(([tone, share]) => h("span", { class: tone, "--part": share })),
      ),
      h("span", "basis muted small", basis),
    );
    return h("li", {}, link);
  });
  return (
    rows.length > 0 &&
    h("section", { class: "card chart", "data-chart": chart }, h("h3", {}, t(`chart-${chart}`)), h("ol", {}, rows))
  );
}

/** @type {(variant: Variant, insights: NamedInsights) => HTMLElement} */
export function drawCharts(variant, insights) {
  const { all } = insights;
  const whole = [t("groupGames", { n: all.games }), results(all).detail];
  const hasFew = CHARTS.some((chart) => insights[chart].some(({ few }) => few));
  return h(
    "div",
    "stack",
    h(
      "p",
      {},
      [...whole, ...(all.few ? [] : [t("groupAccuracy", { share: percent(all.accuracy / 100) })])].join(" · "),
    ),
    h(
      "div",
      "charts",
      CHARTS.map((chart) => drawChart(variant, insights, chart)),
    ),
    hasFew && h("p", "muted small", t("fewGames")),
  );
}
