// Passing messages, for the eye and for screen readers.

import { Refused } from "../net/api.js";
import { t } from "../texts/index.js";
import { explain } from "../texts/phrases.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

const KEPT_ANNOUNCEMENTS = 8;

/**
 * Says `text` to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  const log = document.getElementById("announcer");
  log?.append(h("p", {}, text));
  if (log && log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/**
 * Shows a message for as long as it takes to read. An open dialog shows it itself, as it hides the page.
 * @param {string} headline
 * @param {string} [detail]
 * @param {"news" | "trouble"} [tone]
 */
export function toast(headline, detail = "", tone = "news") {
  /** @type {HTMLElement} */
  const message = h(
    "div",
    `toast ${tone}`,
    h("div", {}, h("strong", {}, headline), detail && h("p", {}, detail)),
    h("button", { class: "plain", "aria-label": t("close"), onclick: () => message.remove() }, icon("close")),
  );
  const host = document.querySelector("dialog[open] .toasts") ?? document.getElementById("toasts");
  host?.replaceChildren(message);
  setTimeout(() => message.remove(), 4000 + 80 * detail.length);
}

/**
 * Shows why a request failed. Any other error is a fault in the page, and is thrown on.
 * @param {unknown} error
 */
export function report(error) {
  if (!(error instanceof Refused)) throw error;
  const { headline, detail } = explain(error.fault);
  toast(headline, detail, "trouble");
}

/**
 * Copies `text`. Browsers withhold the clipboard API from plain HTTP on a network, hence the older way.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const focused = document.activeElement;
    const field = h("textarea", "unseen", text);
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) return toast(t("failed"), "", "trouble");
  }
  toast(t("copied"));
}
