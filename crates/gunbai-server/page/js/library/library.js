// The games that were played here or imported, and the search among them.

/** @import { Found, KnownNames, Menu } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { SIDES } from "../board/pieces.js";
import { Refused, address, call, fetchMenu, newestOnly } from "../net/api.js";
import { localName } from "../play/players.js";
import { unsavedStudies } from "../study/unsaved.js";
import { t } from "../texts/index.js";
import { explain, gameName, reasonName } from "../texts/phrases.js";
import { button, confirmThen, dropDown, field, fileButton, iconButton, linkButton } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameList, namesText, sideList } from "../ui/openings.js";
import { backupCard } from "./backup.js";
import { importFiles } from "./import.js";

const PAGE = 50;
const TYPING_MS = 200;

/**
 * Where the user was in the list. It lies in the browser's history, so that Back and a reload return there.
 * @typedef {{rows: number, top: number}} Place
 */

/**
 * What a row is headed by, and what else tells it from its neighbours.
 * @type {(game: Found) => [(HTMLElement | string)[], string[]]}
 */
function namesOf({ players, result, title, composer, event, file }) {
  const others = [title, composer, event, file].filter(Boolean);
  if (!players.some(Boolean) && others.length > 0) return [others.slice(0, 1), others.slice(1)];
  const [first, second] = SIDES.map((side, index) =>
    h(result?.winner === side ? "strong" : "span", {}, localName(players[index]) || t(`unnamed-${side}`)),
  );
  return [[first, " – ", second], others];
}

/** @type {(menu: Menu, game: Found) => HTMLElement} */
function gameRow(menu, game) {
  const { variant, date, plies, result, openings } = game;
  // Only a game in progress may lack one.
  const id = Number(game.id);
  const [heading, caption] = namesOf(game);
  const title = gameName(menu.variants.find((entry) => entry.id === variant) ?? { title: variant });
  const score = result ? { first: "1–0", second: "0–1", none: "½–½" }[result.winner ?? "none"] : "–";
  const remove = async () => {
    // Another tab may have deleted it first.
    await call("removeGame", { id }).catch((error) => error.fault?.code === "not-found" || Promise.reject(error));
    row.remove();
  };
  const link = h(
    "a",
    { href: address`#/study?game=${id}` },
    h("span", "players", heading),
    h(
      "span",
      "about muted small",
      `${title} · ${t("moveCount", { n: plies })}`,
      date && " · ",
      date && h("time", {}, date),
    ),
    caption.length > 0 && h("span", "named muted small", caption.join(" · ")),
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

/**
 * The games that another screen led here with, as a filter that can be taken off.
 * @type {(query: URLSearchParams) => HTMLElement}
 */
function chosenGames(query) {
  const clear = () => {
    const form = chip.closest("form");
    chip.remove();
    form?.dispatchEvent(new Event("input"));
  };
  /** @type {HTMLElement} */
  const chip = h(
    "div",
    "row chosen-games",
    ["ids", "label"].map((name) => h("input", { type: "hidden", name, value: query.get(name) ?? "" })),
    h("strong", {}, query.get("label") || t("chosenGames")),
    iconButton("close", t("showAllGames"), clear),
  );
  return chip;
}

/** @type {(menu: Menu, known: KnownNames, query: URLSearchParams) => HTMLFormElement} */
function searchForm(menu, known, query) {
  /** @type {(name: string, type: string) => HTMLElement} */
  const input = (name, type) => h("input", { name, type, value: query.get(name) ?? "", spellcheck: "false" });
  /** @param {string} name */
  const date = (name) => set(input(name, "date"), { min: "1000-01-01", max: "9999-12-31" });
  /** @type {[string, string][]} */
  const games = menu.variants.map((game) => [game.id, gameName(game)]);
  const isPlain = [...query.keys()].every((name) => ["player", "text", "ids", "label"].includes(name));
  const unfold = () => {
    form.classList.remove("folded");
    form.querySelector("select")?.focus();
  };
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    {
      class: isPlain ? "card filters folded" : "card filters",
      role: "search",
      onsubmit: (event) => event.preventDefault(),
    },
    field(t("player"), input("player", "search")),
    field(t("playedAs"), set(sideList(query.get("side") ?? ""), { name: "side" })),
    field(t("openingOrCastle"), set(nameList(known, query.get("opening") ?? ""), { name: "opening" })),
    field(t("game"), set(dropDown([["", t("allGames")], ...games], query.get("variant") ?? ""), { name: "variant" })),
    field(t("dateFrom"), date("from")),
    field(t("dateTo"), date("to")),
    field(t("captionSearch"), input("text", "search")),
    field(t("position"), set(input("position", "search"), { placeholder: "SFEN / FEN" })),
    query.has("ids") && chosenGames(query),
    button(t("moreFilters"), unfold, { class: "plain small" }),
  );
  return form;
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

/** @type {(error: unknown, retry: () => unknown) => HTMLElement} */
function searchFailure(error, retry) {
  if (!(error instanceof Refused)) throw error;
  const { headline, detail } = explain(error.fault);
  const isWrong = ["bad-request", "bad-position", "illegal-move", "not-found"].includes(error.fault.code);
  return h(
    "div",
    "notice",
    h("strong", "fault", headline),
    detail && h("p", "muted", detail),
    !isWrong && button(t("tryAgain"), retry),
  );
}

/** @type {Screen} */
export async function libraryScreen({ query, signal }) {
  const [menu, known] = await Promise.all([fetchMenu(), call("names", {})]);
  const form = searchForm(menu, known, query);
  const list = h("ol", "card games");
  const foot = h("div", { class: "foot", role: "status" });
  const newest = newestOnly(signal);

  let filters = new URLSearchParams();
  const keepPlace = () => {
    /** @type {Place} */
    const place = { rows: list.childElementCount, top: scrollY };
    if (!signal.aborted && list.isConnected) history.replaceState(place, "");
  };

  /**
   * Adds so many rows, after the game `before` or else in place of all.
   * @type {(rows: number, before?: string) => Promise<void>}
   */
  const addRows = async (rows, before) => {
    const asked = { ...Object.fromEntries(filters), before, limit: String(Math.max(PAGE, rows)) };
    try {
      const { games, next } = await newest(call("games", asked));
      if (!before) fill(list);
      list.append(...games.map((game) => gameRow(menu, game)));
      if (next !== null && games.length < rows) return await addRows(rows - games.length, String(next));
      fill(
        foot,
        next !== null && button(t("more"), () => addRows(PAGE, String(next))),
        list.childElementCount === 0 && nothingFound(filters.size > 0),
      );
    } catch (error) {
      if (!before) fill(list);
      fill(
        foot,
        searchFailure(error, () => addRows(rows, before)),
      );
    }
  };
  /** @param {Place | null} place */
  const search = async (place) => {
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    filters = new URLSearchParams(fields.filter(([, value]) => value));
    if (!signal.aborted) history.replaceState(place, "", `#/library${filters.size > 0 ? `?${filters}` : ""}`);
    await addRows(place?.rows ?? PAGE);
    if (place) requestAnimationFrame(() => signal.aborted || scrollTo(0, place.top));
  };
  let [typing, scrolling] = [0, 0];
  /** @param {Event} event */
  const searchSoon = ({ type, target }) => {
    // A position means nothing until all of it is there, and a date that is half typed is in the year 2 or 20.
    const waits = target === form.elements.namedItem("position") && new FormData(form).get("position") !== "";
    if (type !== (waits ? "change" : "input")) return;
    clearTimeout(typing);
    if (!form.querySelector(":out-of-range")) typing = setTimeout(() => search(null), TYPING_MS);
  };
  const onscroll = () => {
    clearTimeout(scrolling);
    scrolling = setTimeout(keepPlace, TYPING_MS);
  };
  set(form, { oninput: searchSoon, onchange: searchSoon });
  list.addEventListener("click", keepPlace);
  addEventListener("scroll", onscroll, { signal });
  await search(history.state?.rows ? history.state : null);
  return h(
    "div",
    "sheet stack library",
    h("div", "row spread wrap", h("h1", {}, t("library")), fileButton(t("importGames"), importFiles, true)),
    set(unsavedStudies(menu), { class: "card drafts" }),
    form,
    list,
    foot,
    backupCard(),
  );
}
