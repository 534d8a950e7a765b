// Shows the names of openings and castles.

/** @import { KnownNames, Name, Named } from "../net/types.js" */

import { SIDES } from "../board/pieces.js";
import { preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { gameName } from "../texts/phrases.js";
import { dropDown } from "./controls.js";
import { h } from "./dom.js";

/** @type {(name: Name) => string} */
export const nameText = ({ english, japanese, russian }) =>
  ({ en: english, ja: japanese, ru: russian })[preferences.language];

/** @type {(names: Name[]) => string} */
export const namesText = (names) => names.map(nameText).join(preferences.language === "ja" ? "・" : ", ");

/**
 * Writes under each move the opening and the castle that it earned, and of several the most exact.
 * @param {Named[]} sides
 * @param {(ply: number) => Element | null | undefined} buttonAt
 * @returns {string[]} The labels that are new.
 */
export function labelMoves(sides, buttonAt) {
  /** @type {Map<number, Map<string, Name>>} */
  const byPly = new Map();
  for (const { ply, name } of sides.flatMap(({ earned }) => earned))
    byPly.set(ply, (byPly.get(ply) ?? new Map()).set(name.kind, name));
  return [...byPly].flatMap(([ply, names]) => {
    const [button, text] = [buttonAt(ply), namesText([...names.values()])];
    if (!button || button.querySelector(".earned")) return [];
    button.append(h("span", { class: "earned", title: text }, text));
    return text;
  });
}

/**
 * A drop-down list of every opening and castle, in groups.
 * @type {(known: KnownNames, chosen: string) => HTMLSelectElement}
 */
export function nameList({ games }, chosen) {
  const list = dropDown([["", t("anyOpening")]], chosen);
  for (const game of games) {
    for (const kind of /** @type {const} */ (["family", "opening", "castle"])) {
      const options = game.names
        .filter((name) => name.kind === kind)
        .sort((one, other) => nameText(one).localeCompare(nameText(other), preferences.language))
        .map((name) => h("option", { value: name.id, selected: name.id === chosen }, nameText(name)));
      if (options.length > 0)
        list.append(h("optgroup", { label: `${gameName(game)}: ${t(`names-${kind}`)}` }, options));
    }
  }
  return list;
}

/** @type {(chosen: string, onchange?: () => unknown) => HTMLSelectElement} */
export function sideList(chosen, onchange) {
  /** @type {[string, string][]} */
  const sides = SIDES.map((side) => [side, t(`as-${side}`)]);
  return dropDown([["", t("eitherSide")], ...sides], chosen, onchange);
}
