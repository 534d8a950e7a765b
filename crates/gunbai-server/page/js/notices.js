// The bar that shows what the host has to say, for as long as it holds.

/** @import { Notice } from "./net/transport.js" */

import { backupButton } from "./library/backup.js";
import { host } from "./net/host.js";
import { watchPreferences } from "./preferences.js";
import { t } from "./texts/index.js";
import { button } from "./ui/controls.js";
import { fill, h } from "./ui/dom.js";

/** @type {(notice: Notice) => HTMLElement} */
function banner({ kind, detail, accept }) {
  const unkept = kind === "storage-refused" || kind === "storage-full";
  return h(
    "div",
    `banner ${kind}`,
    h("p", {}, t(`notice-${kind}`), detail && h("span", { class: "small", lang: "en" }, detail)),
    unkept && backupButton(),
    accept && button(t("takeUpdate"), accept, { class: "primary" }),
  );
}

/** Shows the host's notices from now on. */
export function showNotices() {
  const bar = /** @type {HTMLElement} */ (document.getElementById("notices"));
  /** @type {Notice[]} */
  let current = [];
  const draw = () => fill(bar, current.map(banner));
  host.watch((notices) => {
    current = notices;
    draw();
  });
  watchPreferences(["language"], draw);
  // A board fits itself to the height that is left.
  new ResizeObserver(() => document.body.style.setProperty("--notices", `${bar.offsetHeight}px`)).observe(bar);
}
