// The choice of a game.

/** @import { Menu } from "../net/types.js" */

import { prefer } from "../preferences.js";
import { t } from "../texts/index.js";
import { gameName } from "../texts/phrases.js";
import { button, dropDown } from "./controls.js";
import { h, set } from "./dom.js";

/** The menu's first games get a button each, and the rest share a list. */
const FEATURED = 2;

/**
 * @param {Menu} menu
 * @param {string} chosen
 * @param {(id: string) => unknown} onchoose
 * @returns {HTMLElement}
 */
export function gamePicker({ variants }, chosen, onchoose) {
  /** @param {string} id */
  const choose = (id) => {
    prefer("variant", id);
    onchoose(id);
  };
  const buttons = variants
    .slice(0, FEATURED)
    .map((game) => button(gameName(game), () => choose(game.id), { "aria-pressed": game.id === chosen }));
  /** @type {[string, string][]} */
  const others = variants.slice(FEATURED).map((game) => [game.id, game.file ? game.title : gameName(game)]);
  const list = dropDown([["", t("moreGames")], ...others], chosen, choose);
  list.options[0].disabled = true;
  set(list, { "aria-label": t("moreGames"), class: list.value ? "chosen" : null });
  if (!list.value) list.selectedIndex = 0;
  return h("div", { class: "game-picker", role: "group", "aria-label": t("game") }, buttons, others.length > 0 && list);
}
