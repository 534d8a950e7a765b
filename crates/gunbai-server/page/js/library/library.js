// The games that were played here or imported, and the search among them.

/** @import { KnownNames, Menu, Summary } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { SIDES } from "../board/pieces.js";
import { address, call, fetchMenu, newestOnly } from "../net/api.js";
import { t } from "../texts/index.js";
import { gameName, reasonName } from "../texts/phrases.js";
import { button, confirmThen, dropDown, field, fileButton, iconButton, linkButton } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameList, namesText, sideList } from "../ui/openings.js";
import { backupCard } from "./backup.js";
import { importFiles } from "./import.js";

const PAGE = 50;
const TYPING_MS = 200;

/** @type {(menu: Menu, game: Summary) => HTMLElement} */
function gameRow(menu, { variant, players, date, plies, result, openings, ...game }) {
  // Only a game in progress may lack one.
  const id = Number(game.id);
  const names = SIDES.map((side, index) =>
    h(result?.winner === side ? "strong" : "span", {}, players[index] || t(`unnamed-${side}`)),
  );
  const title = gameName(menu.variants.find((entry) => entry.id === variant) ?? { title: variant });
  const score = result ? { first: "1–0", second: "0–1", none: "½–½" }[result.winner ?? "none"] : "–";
  const remove = () => call("removeGame", { id }).then(() => row.remove());
  const link = h(
    "a",
    { href: address`#/study?game=${id}` },
    h("span", "players", names[0], " – ", names[1]),
    h("span", "about muted small", [title, t("moveCount", { n: plies }), date].filter(Boolean).join(" · ")),
    openings.flat().length > 0 &&
      h("span", "named small", openings.map((names) => namesText(names) || "…").join(" – ")),
    h("strong", "score", score),
    h("span", "reason muted small", result && reasonName(result)),
  );
  /** @type {HTMLElement} */
  const row = h(
    "li",
    {},
    link,
    iconButton("bin", t("delete"), () => confirmThen(t("deleteGameQuestion"), t("delete"), remove)),
  );
  return row;
}

/** @type {(menu: Menu, known: KnownNames, query: URLSearchParams) => HTMLFormElement} */
function searchForm(menu, known, query) {
  /** @type {(name: string, type: string) => HTMLElement} */
  const input = (name, type) => h("input", { name, type, value: query.get(name) ?? "", spellcheck: "false" });
  /** @type {[string, string][]} */
  const games = menu.variants.map((game) => [game.id, gameName(game)]);
  return h(
    "form",
    { class: "card filters", role: "search", onsubmit: (event) => event.preventDefault() },
    field(t("player"), input("player", "search")),
    field(t("playedAs"), set(sideList(query.get("side") ?? ""), { name: "side" })),
    field(t("openingOrCastle"), set(nameList(known, query.get("opening") ?? ""), { name: "opening" })),
    field(t("game"), set(dropDown([["", t("allGames")], ...games], query.get("variant") ?? ""), { name: "variant" })),
    field(t("dateFrom"), input("from", "date")),
    field(t("dateTo"), input("to", "date")),
    field(t("position"), set(input("position", "search"), { placeholder: "SFEN / FEN" })),
  );
}

/** @type {(filtered: boolean) => HTMLElement} */
function nothingFound(filtered) {
  if (filtered) return h("div", "notice", h("p", "muted", t("noGamesFound")));
  return h(
    "div",
    "notice",
    icon("shelf"),
    h("h2", {}, t("emptyLibrary")),
    h("p", "muted", t("emptyLibraryText")),
    linkButton(t("playAGame"), "#/", { class: "primary" }),
  );
}

/** @type {Screen} */
export async function libraryScreen({ query, signal }) {
  const [menu, known] = await Promise.all([fetchMenu(), call("names", {})]);
  const form = searchForm(menu, known, query);
  const list = h("ol", "card games");
  const foot = h("div", { class: "foot", role: "status" });
  const newest = newestOnly(signal);

  /** @param {string} [before] Where the last page ended. */
  const search = async (before) => {
    const filled = [...new FormData(form)]
      .map(([name, value]) => [name, String(value).trim()])
      .filter(([, value]) => value);
    const filters = new URLSearchParams(filled);
    if (!signal.aborted) history.replaceState(null, "", `#/library${filled.length > 0 ? `?${filters}` : ""}`);
    if (filters.has("position") && !filters.has("variant")) filters.set("variant", menu.variants[0].id);
    if (before) filters.set("before", before);
    const { games, next } = await newest(call("games", { ...Object.fromEntries(filters), limit: String(PAGE) }));
    fill(
      list,
      before ? [...list.children] : [],
      games.map((game) => gameRow(menu, game)),
    );
    fill(
      foot,
      next !== null && button(t("more"), () => search(String(next))),
      list.childElementCount === 0 && nothingFound(filled.length > 0),
    );
  };
  let timer = 0;
  /** @param {Event} event */
  const searchSoon = ({ type, target }) => {
    // A position means nothing until all of it is there.
    if (type !== (target === form.elements.namedItem("position") ? "change" : "input")) return;
    clearTimeout(timer);
    timer = setTimeout(() => search(), TYPING_MS);
  };
  set(form, { oninput: searchSoon, onchange: searchSoon });
  await search();
  return h(
    "div",
    "sheet stack library",
    h("div", "row spread wrap", h("h1", {}, t("library")), fileButton(t("importGames"), importFiles, true)),
    form,
    list,
    foot,
    backupCard(),
  );
}
