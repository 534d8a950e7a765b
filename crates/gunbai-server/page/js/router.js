// Shows the screen that the address names.

import { Refused, session } from "./net/api.js";
import { t } from "./texts/index.js";
import { explain } from "./texts/phrases.js";
import { button, linkButton } from "./ui/controls.js";
import { fill, h } from "./ui/dom.js";
import { guardAgainstDoubleClicks } from "./ui/double-clicks.js";

/**
 * @typedef {object} Visit
 * @property {string[]} path The parts of the address after the screen's name.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the user leaves.
 */

/** @typedef {(visit: Visit) => Promise<HTMLElement>} Screen */

/** The screens that a link opens for a guest of a shared server. */
const FOR_GUESTS = ["game", "link", "study"];

/** @type {Record<string, Screen>} */
let screens = {};
let visit = new AbortController();

/** @type {() => {name: string, path: string[], query: URLSearchParams}} */
export function currentAddress() {
  const url = new URL(location.hash.replace(/^#[/\\]*/, "/"), location.origin);
  const [name = "", ...path] = url.pathname.split("/").filter(Boolean);
  return { name, path: path.map((part) => new URLSearchParams(`=${part}`).get("") ?? ""), query: url.searchParams };
}

/**
 * A screen that only says something.
 * @type {(headline: string, detail: string, ...actions: HTMLElement[]) => HTMLElement}
 */
export function notice(headline, detail, ...actions) {
  const home = session.owner && linkButton(t("newGame"), "#/", { class: "primary" });
  return h(
    "div",
    "sheet notice",
    h("h1", {}, headline),
    detail && h("p", "muted", detail),
    h("div", "row", actions, home),
  );
}

/** @type {() => HTMLElement} */
export const byInvitation = () => notice(t("guestTitle"), t("guestText"));

/** @type {(error: unknown) => HTMLElement} */
export function failure(error) {
  if (!(error instanceof Refused)) throw error;
  const { headline, detail } = explain(error.fault);
  // Without a session the router has not started.
  const retry = () => (session.version ? refresh() : location.reload());
  return notice(headline, detail, ...(error.isPassing ? [button(t("tryAgain"), retry)] : []));
}

/** @type {(signal: AbortSignal) => Promise<HTMLElement>} */
async function build(signal) {
  const { name, path, query } = currentAddress();
  if (!session.owner && !FOR_GUESTS.includes(name)) return byInvitation();
  if (!Object.hasOwn(screens, name)) return notice(t("noSuchPage"), "");
  return screens[name]({ path, query, signal }).catch(failure);
}

/** Builds the current screen anew. */
export async function refresh() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const main = /** @type {HTMLElement} */ (document.getElementById("main"));
  main.ariaBusy = "true";
  const screen = await build(signal);
  if (signal.aborted) return;
  const focused = main.contains(document.activeElement);
  fill(main, screen);
  main.ariaBusy = "false";
  if (focused) main.focus({ preventScroll: true });
  const heading = screen.querySelector("h1")?.textContent;
  document.title = heading ? `${heading} · Gunbai` : "Gunbai";
}

/**
 * Goes to `hash`, afresh if it is the current address.
 * @param {string} hash
 */
export function go(hash) {
  if (location.hash === hash) refresh();
  else location.hash = hash;
}

/** @param {Record<string, Screen>} all The screens, by the first part of their address. */
export function startRouter(all) {
  screens = all;
  guardAgainstDoubleClicks();
  addEventListener("hashchange", () => {
    document.querySelector("dialog")?.close();
    scrollTo(0, 0);
    refresh();
  });
  refresh();
}
