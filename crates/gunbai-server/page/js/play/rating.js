// The user's rating, and its graph.

/** @import { Rating, RatingStep, Variant } from "../net/types.js" */

import { t } from "../texts/index.js";
import { gameName } from "../texts/phrases.js";
import { h, svg } from "../ui/dom.js";
import { dateText } from "./dates.js";

/** The graph's lines stand on multiples of this. */
const GRID = 100;

/** @type {(step: RatingStep) => string} Such as `1230 (+15)`. */
export const stepText = ({ before, after }) => `${after} (${after < before ? "−" : "+"}${Math.abs(after - before)})`;

/** @type {(steps: RatingStep[]) => HTMLElement} */
function graph(steps) {
  const ratings = [steps[0].before, ...steps.map(({ after }) => after)];
  const low = Math.floor(Math.min(...ratings) / GRID) * GRID;
  const high = Math.floor(Math.max(...ratings) / GRID + 1) * GRID;
  /** @type {(index: number) => [number, number]} */
  const point = (index) => [(100 * index) / steps.length, (100 * (high - ratings[index])) / (high - low)];
  const curve = `M${ratings.map((_, index) => point(index).join(" ")).join("L")}`;
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "area", d: `${curve}V100H0z` }),
    svg("path", { class: "curve", d: curve }),
  );
  const dots = steps.map((step, index) => {
    const [x, y] = point(index + 1);
    const game = t(`rated-${step.result}`, { n: step.opponent });
    const title = [dateText(step.date, false), game, stepText(step)].join(" · ");
    return h("span", { class: "dot", title, "--x": x, "--y": y });
  });
  const dates = [steps[0], steps[steps.length - 1]].map(({ date }) => dateText(date, false));
  const label = t("ratingGraph", { from: ratings[0], to: ratings[steps.length] });
  return h(
    "div",
    { class: "rating-graph muted small", role: "img", "aria-label": label },
    h("div", "scale", h("span", {}, high), h("span", {}, low)),
    h("div", "plot", picture, dots),
    h(
      "div",
      "row spread",
      [...new Set(dates)].map((date) => h("span", {}, date)),
    ),
  );
}

/** @type {(variant: Variant, rating: Rating) => HTMLElement | false} */
export function ratingCard(variant, { games, latest, provisional, calibrated }) {
  const last = latest.at(-1);
  if (!last) return false;
  const remarks = [t("ratedGames", { n: games }), provisional && t("provisional"), !calibrated && t("borrowedScale")];
  return h(
    "section",
    "card stack rating",
    h("h2", "caption", t("yourRatingIn", { game: gameName(variant) })),
    h("p", {}, h("strong", {}, last.after), " ", h("span", "muted small", remarks.filter(Boolean).join(" · "))),
    graph(latest),
    h("p", "muted small", t("ratingLead")),
  );
}
