// The puzzles of a game by theme, and the ways to train with them.

/** @import { Shelf, Theme, Training, Variant } from "../net/types.js" */
/** @import { IconName } from "../ui/icons.js" */

import { address } from "../net/api.js";
import { t } from "../texts/index.js";
import { mateLength } from "../texts/phrases.js";
import { THEMES, themeName } from "../texts/themes.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * The address of a puzzle, or without an `id` of the next one that suits the user.
 * @type {(variant: Variant, shelf?: Shelf, which?: {id?: string, after?: string}) => string}
 */
export function shelfAddress(variant, shelf, { id, after } = {}) {
  const given = Object.entries({ ...shelf, after }).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const path = id ? address`#/puzzle/${variant.id}/${id}` : address`#/puzzle/${variant.id}`;
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** @type {(query: URLSearchParams) => Shelf | undefined} */
export function shelfIn(query) {
  const [theme, plies] = [query.get("theme") ?? "", /^\d\d?$/.exec(query.get("plies") ?? "")];
  if (!Object.hasOwn(THEMES, theme)) return undefined;
  return { theme: /** @type {Theme} */ (theme), plies: plies && Number(plies[0]) };
}

/** @type {(standing: {rating: number, provisional: boolean}) => string} */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @type {(href: string, picture: IconName, title: string, ...rest: (HTMLElement | false)[]) => HTMLElement} */
function tile(href, picture, title, ...rest) {
  const words = h("span", "words", h("strong", {}, title), rest);
  return h("li", {}, h("a", { class: "card tile", href }, h("span", "picture", icon(picture)), words));
}

/** @type {(variant: Variant, training: Training) => HTMLElement[]} */
export function drawShelves(variant, training) {
  const remark = (/** @type {string} */ text) => h("span", "muted small", text);
  const rating = t("yourPuzzleRating", { rating: ratingText(training) });
  const best = training.bestRun === null ? t("runInShort") : t("bestRun", { n: training.bestRun });
  const ways = [
    tile(shelfAddress(variant), "graph", t("ratedPuzzles"), remark(rating)),
    tile(address`#/run/${variant.id}`, "clock", t("timedRun"), remark(best)),
  ];
  const shelves = training.shelves.map(({ shelf, count, solved }) => {
    const title = shelf.plies ? t("mateIn", { n: mateLength(variant, shelf.plies) }) : themeName(shelf.theme);
    const meter = h("span", { class: "meter", "--part": solved / count });
    return tile(shelfAddress(variant, shelf), "puzzle", title, remark(t("outOf", { n: solved, all: count })), meter);
  });
  return [h("ul", "gallery ways", ways), h("h3", {}, t("byTheme")), h("ul", "gallery", shelves)];
}
