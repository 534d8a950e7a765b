// The list of studies with unsaved changes.

/** @import { Menu } from "../net/types.js" */
/** @import { Copy } from "./drafts.js" */

import { address } from "../net/api.js";
import { preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { gameName } from "../texts/phrases.js";
import { confirmThen, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { forgetCopy, lastingCopies } from "./drafts.js";
import { titleOf } from "./details.js";

/** @type {(discard: () => unknown) => void} */
export const confirmDiscarding = (discard) => confirmThen(t("discardChangesQuestion"), t("discardChanges"), discard);

/**
 * It is empty when there are none.
 * @type {(menu: Menu) => HTMLElement}
 */
export function unsavedStudies(menu) {
  const element = h("div", "drafts");
  const dates = new Intl.DateTimeFormat(preferences.language, { dateStyle: "medium", timeStyle: "short" });
  /** @param {Copy} copy */
  const row = ({ time, draft: { tree, file, unsaved } }) => {
    const game = gameName(menu.variants.find(({ id }) => id === tree.variant) ?? { title: tree.variant });
    const title = titleOf(tree) || file;
    const about = [title && game, t("moveCount", { n: tree.nodes.length - 1 }), dates.format(time)];
    const discard = () => {
      forgetCopy(unsaved?.key);
      draw();
    };
    const link = h(
      "a",
      { href: address`#/study/${unsaved?.key ?? ""}` },
      title || game,
      h("span", "muted small", about.filter(Boolean).join(" · ")),
    );
    const ask = () => confirmDiscarding(discard);
    return h("li", {}, link, iconButton("bin", t("discardChanges"), ask));
  };
  const draw = () => {
    const rows = lastingCopies().map(row);
    fill(element, rows.length > 0 && [h("h2", "caption", t("unsavedStudies")), h("ul", "unfinished", rows)]);
  };
  draw();
  return element;
}
