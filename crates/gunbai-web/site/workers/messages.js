// What a page and the app say to each other. An `id` is the page's own number for a call or a socket.

/**
 * @typedef {{type: "call", id: number, name: string, args: string, bytes?: ArrayBuffer}
 *   | {type: "open", id: number, token: string | null}
 *   | {type: "text", id: number, text: string}
 *   | {type: "close", id: number}} ToApp
 */

/** @typedef {{kind: "storage-refused" | "storage-full", detail: string}} StorageTrouble */

/**
 * `waiting`: whether another tab has the library and is silent. `moved`: the tab that had it has gone, and with
 * it all that was under way. `failed`: this tab's worker is of no more use.
 * @typedef {{type: "answer", id: number, answer: string | File}
 *   | {type: "text", id: number, text: string}
 *   | {type: "closed", id: number, forGood: boolean}
 *   | {type: "storage", trouble: StorageTrouble | undefined}
 *   | {type: "waiting", waiting: boolean}
 *   | {type: "moved"}
 *   | {type: "failed"}} FromApp
 */

export {};
