// What every exercise on the board needs: verdicts, pauses, and a place that lasts through a reload.

import { Refused } from "../net/api.js";
import { t } from "../texts/index.js";
import { explain } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * What the page says to a learner's move.
 * @type {(tone: "right" | "wrong", headline: string, detail?: string, action?: HTMLElement) => HTMLElement}
 */
export function verdict(tone, headline, detail, action) {
  return h(
    "div",
    `verdict ${tone}`,
    icon(tone === "right" ? "done" : "close"),
    h("div", {}, h("strong", {}, headline), detail && h("p", {}, detail)),
    action,
  );
}

/**
 * Makes a request without which the learner cannot go on. While it fails, `place` says so and offers to try again.
 * It never ends if they leave meanwhile.
 * @template T
 * @param {() => Promise<T>} request
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 * @param {string} [consequence] What the failure means for the learner.
 * @returns {Promise<T>}
 */
export function insist(request, place, signal, consequence) {
  return new Promise((resolve, reject) => {
    /** @param {unknown} error */
    const fail = (error) => {
      if (!(error instanceof Refused)) return reject(error);
      if (signal.aborted) return;
      const { headline, detail } = explain(error.fault);
      const again = button(t("tryAgain"), () => (fill(place), attempt()));
      fill(place, verdict("wrong", consequence ?? headline, consequence ? headline : detail, again));
      again.focus({ preventScroll: true });
    };
    const attempt = () => void request().then((answer) => signal.aborted || resolve(answer), fail);
    attempt();
  });
}

/**
 * What `keepPlace` kept under `key` for this visit to the screen.
 * @type {(key: string) => any}
 */
export const keptPlace = (key) => history.state?.places?.[key];

/**
 * Keeps how far the learner has come. It lasts through a reload, a change of settings and Back, but a link starts afresh.
 * @type {(key: string, place: unknown) => void}
 */
export const keepPlace = (key, place) =>
  history.replaceState({ places: { ...history.state?.places, [key]: place } }, "");

/**
 * Waits long enough for the learner to see a move. It never ends if they leave meanwhile.
 * @type {(milliseconds: number, signal: AbortSignal) => Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => setTimeout(() => signal.aborted || resolve(), milliseconds));
}
