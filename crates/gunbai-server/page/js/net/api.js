// Requests to the app, whichever host it runs in.

/** @import { Ability, Calls, Fault, Menu, Session, Variant, View } from "./types.js" */

import { preferences } from "../preferences.js";
import { host } from "./host.js";

/** @typedef {Omit<Fault, "code"> & {code: Fault["code"] | "offline"}} Failure */

/** @type {Failure} */
export const OFFLINE = { code: "offline", message: "" };

/** A request that the app refused, or that never reached it. */
export class Refused extends Error {
  /** @param {Failure} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }

  /** @returns {boolean} Whether the same request may succeed later. */
  get isPassing() {
    return ["offline", "busy", "storage", "too-fast"].includes(this.fault.code);
  }
}

/**
 * Who this browser is to the host, and what the host can do.
 * @type {Session}
 */
export const session = { version: "", owner: false, can: [], shared: false, origin: "" };

/** @type {(ability: Ability) => boolean} */
export const can = (ability) => session.can.includes(ability);

export async function openSession() {
  Object.assign(session, await call("session", {}));
}

/**
 * Asks the app.
 * @template {keyof Calls} N
 * @param {N} name
 * @param {Calls[N]["args"]} args
 * @param {Blob} [file]
 * @returns {Promise<Calls[N]["answer"] extends Blob ? File : Calls[N]["answer"]>}
 */
export async function call(name, args, file) {
  const answer = await host.call(name, JSON.stringify(args), file).catch(() => ({ error: OFFLINE }));
  if (answer?.error) throw new Refused(answer.error);
  return answer;
}

/**
 * A template tag that escapes what it puts into an address.
 * @param {TemplateStringsArray} parts
 * @param {(string | number | boolean)[]} values
 * @returns {string}
 */
export function address(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** @type {() => Promise<Menu>} */
export const fetchMenu = () => call("menu", {});

/** @type {(id: string) => Promise<Variant>} */
export const fetchVariant = (id) => call("variant", { id });

/**
 * The game that `id` names, or else the one last chosen, unless its file has since gone.
 * @param {Menu} menu
 * @param {string | null} [id]
 * @returns {Promise<Variant>}
 */
export function fetchChosenVariant(menu, id) {
  const last = menu.variants.find((entry) => entry.id === preferences.variant) ?? menu.variants[0];
  return fetchVariant(id || last.id);
}

/**
 * The board after `position` and then `move`.
 * @param {Variant} variant
 * @param {string} position
 * @param {string} [move]
 * @returns {Promise<View>}
 */
export function fetchView(variant, position, move) {
  return call("view", { variant: variant.id, position, move });
}

/**
 * A position followed by moves, as requests take it.
 * @param {string} start
 * @param {string[]} moves
 * @returns {string}
 */
export function withMoves(start, moves) {
  if (moves.length === 0) return start;
  return `${start}${/\smoves\b/.test(start) ? "" : " moves"} ${moves.join(" ")}`;
}

/**
 * Wraps requests of which only the newest matters: an overtaken one never settles.
 * @param {AbortSignal} signal Overtakes them all.
 * @returns {<T>(answer: Promise<T>) => Promise<T>}
 */
export function newestOnly(signal) {
  let newest = 0;
  return (answer) => {
    const ticket = ++newest;
    return new Promise((resolve, reject) => {
      const settle = () => {
        if (ticket === newest && !signal.aborted) answer.then(resolve, reject);
      };
      answer.then(settle, settle);
    });
  };
}
