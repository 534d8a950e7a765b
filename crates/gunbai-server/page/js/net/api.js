// Requests to the server.

/** @import { Fault, Menu, Variant, View } from "./types.js" */

import { preferences } from "../preferences.js";
import { recall, remember } from "../storage.js";

/** A request that the server refused, or that never reached it. */
export class Refused extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/** Who this browser is to the server. */
export const session = { version: "", owner: false, shared: false, origin: location.origin, key: "" };

/** Asks the server who we are. The owner's key is first taken out of the address, where others could read it. */
export async function openSession() {
  const given = /^#key=([\w-]+)/.exec(location.hash)?.[1];
  if (given) {
    remember("localStorage", "key", given);
    history.replaceState(null, "", "#/");
  }
  session.key = given ?? recall("localStorage", "key") ?? "";
  Object.assign(session, await request("GET", "/page/session"));
}

/**
 * Sends a request. A `Blob` goes as it is, and any other body as JSON.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Response>}
 */
export async function send(method, path, body) {
  const headers = new Headers(session.key ? { authorization: `Bearer ${session.key}` } : {});
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers.set("content-type", "application/json");
  const response = await fetch(path, { method, headers, body: raw ? body : JSON.stringify(body) }).catch(() => {
    throw new Refused({ code: "offline", message: "" });
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new Refused(answer?.error ?? { code: "bad-request", message: response.statusText });
}

/** @type {(method: string, path: string, body?: unknown) => Promise<any>} */
export async function request(method, path, body) {
  const answer = await (await send(method, path, body)).json();
  if (answer?.error) throw new Refused(answer.error);
  return answer;
}

/** @type {(path: string) => Promise<any>} */
export const get = (path) => request("GET", path);

/** @type {(path: string, body: unknown) => Promise<any>} */
export const post = (path, body) => request("POST", path, body);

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
export const fetchMenu = () => get("/page/menu");

/** @type {(id: string) => Promise<Variant>} */
export const fetchVariant = (id) => get(address`/page/variants/${id}`);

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
  return post("/page/view", { variant: variant.id, position, move });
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
