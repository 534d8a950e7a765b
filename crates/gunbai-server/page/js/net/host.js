// The host that is a server: requests go over HTTP, and sockets are WebSockets.
// The static site has a file of its own in this one's place. Nothing else in the page differs.

/** @import { Host } from "./transport.js" */

import { recall, remember } from "../storage.js";
import { PONG, watchLine } from "./heartbeat.js";

/** The server closes with this code when connecting again would not help. */
const FINAL = 4000;

// The owner's key is taken out of the address, where others could read it.
const given = /^#key=([\w-]+)/.exec(location.hash)?.[1];
if (given) {
  remember("localStorage", "key", given);
  history.replaceState(null, "", "#/");
}
addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());

/** @type {string} */
const key = given ?? recall("localStorage", "key") ?? "";

/** @type {Host} */
export const host = {
  async call(name, args, file) {
    const headers = new Headers(key ? { authorization: `Bearer ${key}` } : {});
    if (!file) headers.set("content-type", "application/json");
    const query = file ? `?args=${encodeURIComponent(args)}` : "";
    const response = await fetch(`/page/call/${name}${query}`, { method: "POST", headers, body: file ?? args });
    const disposition = response.headers.get("content-disposition");
    if (disposition) {
      const content = await response.blob();
      return new File([content], /filename="(.*?)"/.exec(disposition)?.[1] ?? name, { type: content.type });
    }
    if (response.ok) return response.json();
    return response.json().catch(() => ({ error: { code: "bad-request", message: response.statusText } }));
  },

  connect(token, listener) {
    const path = token === null ? "/page/engine" : `/page/tables/${encodeURIComponent(token)}`;
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path + (key && `?key=${key}`));
    const ended = new AbortController();
    const { signal } = ended;
    const close = () => {
      ended.abort();
      socket.close();
    };
    /** @param {boolean} forGood */
    const lose = (forGood) => {
      close();
      listener.close(forGood);
    };
    socket.addEventListener("open", () => listener.open?.(), { signal });
    socket.addEventListener("message", ({ data }) => data === PONG || listener.message(data), { signal });
    socket.addEventListener("close", ({ code }) => lose(code === FINAL), { signal });
    // A game has a clock to lose, and its socket comes back by itself. A search would only be thrown away.
    if (token !== null) watchLine(socket, () => lose(false), signal);
    return { send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text), close };
  },

  watch() {},
};
