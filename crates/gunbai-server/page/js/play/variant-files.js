// The user's own variant files: adding one, taking one off the menu, and those that cannot be read.

/** @import { Menu } from "../net/types.js" */

import { Refused, address, call } from "../net/api.js";
import { prefer } from "../preferences.js";
import { go } from "../router.js";
import { detailText } from "../texts/detail-text.js";
import { t } from "../texts/index.js";
import { confirmThen, fileButton, iconButton, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {(file: File) => boolean} */
export const isVariantFile = ({ name }) => /\.toml$/i.test(name);

/**
 * Puts a variant file's game on the menu, and shows its board.
 * @param {File} file
 */
export async function addVariant(file) {
  try {
    const { id } = await call("addVariant", {}, file);
    prefer("variant", id);
    go(address`#/?variant=${id}`);
  } catch (error) {
    if (!(error instanceof Refused) || error.fault.code === "offline") throw error;
    openDialog(t("faultyFile", { file: file.name }), h("pre", { tabindex: 0 }, detailText(error.message)));
  }
}

/** @type {(game: Menu["variants"][number]) => HTMLElement} */
function addedGame({ id, title }) {
  const remove = () => call("removeVariant", { id }).then(() => go("#/"));
  return h(
    "li",
    {},
    h("a", { href: address`#/?variant=${id}` }, title),
    iconButton("bin", `${t("delete")}: ${title}`, () => confirmThen(t("removeVariantQuestion"), t("delete"), remove)),
  );
}

/** @type {(menu: Menu) => HTMLElement[]} */
export function variantFiles({ variants, faults }) {
  const added = variants.filter((game) => game.added);
  const own = h(
    "div",
    "stack",
    h("p", "muted", t("ownRulesLead")),
    added.length > 0 && h("ul", "unfinished", added.map(addedGame)),
    fileButton(t("openVariantFile"), ([file]) => addVariant(file)),
  );
  return [
    h("details", "card own-rules", h("summary", {}, t("ownRules")), own),
    ...faults.map(({ file, message }) =>
      h("details", "card faulty", h("summary", {}, t("faultyFile", { file })), h("pre", { tabindex: 0 }, message)),
    ),
  ];
}
