// Which of the library's names are the player's.

import { call, newestOnly } from "../net/api.js";
import { t } from "../texts/index.js";
import { field } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { reconsiderQueue } from "./queue.js";

/** With more names than this, there is a field to search them. */
const FEW_NAMES = 8;

/** @type {(name: string) => string} */
export const ownName = (name) => name || t("withoutName");

/**
 * A box to tick for each name; `null` where the library has none.
 * @type {(names: string[], signal: AbortSignal) => Promise<HTMLElement | null>}
 */
export async function nameChooser(names, signal) {
  const own = new Set(names);
  const list = h("div", "own-names");
  const newest = newestOnly(signal);
  /** @type {(player: {name: string, games: number}) => HTMLElement} */
  const choice = ({ name, games }) => {
    const box = h("input", { type: "checkbox", checked: own.has(name) });
    box.addEventListener("change", async () => {
      const isOwn = box.checked;
      await call("claimName", { name, own: isOwn }).catch((error) => {
        box.checked = own.has(name);
        throw error;
      });
      own[isOwn ? "add" : "delete"](name);
      reconsiderQueue();
    });
    return h("label", {}, box, h("span", {}, ownName(name)), h("span", "muted small", games));
  };
  /** @param {string} part */
  const search = async (part) => fill(list, (await newest(call("players", { part }))).map(choice));
  await search("");
  if (list.childElementCount === 0) return null;
  const input = h("input", { type: "search", spellcheck: "false" });
  input.addEventListener("input", () => search(input.value));
  return h("div", "stack", list.childElementCount > FEW_NAMES && field(t("findName"), input), list);
}
