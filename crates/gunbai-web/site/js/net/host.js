// The host that is this browser: the app runs in a worker. This file takes the place of the page's own `host.js`.

/** @import { Host, Notice, SocketListener } from "./transport.js" */
/** @import { FromApp, ToApp } from "../../workers/messages.js" */

import { compile } from "../../workers/files.js";
import { recall, remember } from "../storage.js";
import { watchForUpdates } from "./updates.js";

/** After these the user has something to lose. */
const STORING = ["newTable", "keepProgress", "tryPuzzle", "saveGame", "importGames", "restore"];

/** These change nothing, or nothing more the second time, so they can be asked twice. */
const REPEATABLE = `session menu variant art view setup diagram line openRecord export games game explorer names backup
  coach players nextTask insights groupGames nextDrill threat progress perfectPlay puzzle tryPuzzle puzzleHint
  puzzleTraining nextPuzzle startPuzzleRun keepRun gatherProblems openSet sets set tables rating`.split(/\s+/);

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<WebAssembly.Module> | undefined} Loaded here, since `index.html` has already asked for it. */
let module;
let serial = 0;
/** @type {Map<number, {request: ToApp & {name: string}, resolve: (answer: unknown) => void, reject: () => void}>} */
const calls = new Map();
/** @type {Map<number, SocketListener>} */
const sockets = new Map();
/** @type {{storage?: Notice, tab?: Notice, update?: Notice}} */
const notices = {};
/** @type {(notices: Notice[]) => void} */
let watcher = () => {};

/** @param {typeof notices} change */
function notify(change) {
  watcher(Object.values(Object.assign(notices, change)).filter(Boolean));
}

/** Fails all that is under way, as a dropped connection would. A game's socket comes back by itself. */
function dropAll() {
  const [waiting, open] = [[...calls.values()], [...sockets.values()]];
  calls.clear();
  sockets.clear();
  for (const { reject } of waiting) reject();
  for (const listener of open) listener.close(false);
}

/** Another tab has taken over the library, so what the last one left unanswered is asked again, where that is safe. */
function followLibrary() {
  const repeatable = [...calls].filter(([, { request }]) => REPEATABLE.includes(request.name));
  for (const [id] of repeatable) calls.delete(id);
  dropAll();
  for (const [id, call] of repeatable) {
    calls.set(id, call);
    post(call.request);
  }
}

/** Ends the worker, which frees the library for other tabs. The next message starts another. */
function stop() {
  worker?.terminate();
  worker = undefined;
  dropAll();
}

/** @param {FromApp} message */
function receive(message) {
  if (message.type === "storage") return notify({ storage: message.trouble });
  if (message.type === "waiting") return notify({ tab: message.waiting ? { kind: "other-tab" } : undefined });
  if (message.type === "moved") return followLibrary();
  if (message.type === "failed") return stop();
  const { id } = message;
  if (message.type === "text") return void sockets.get(id)?.message(message.text);
  if (message.type === "closed") {
    sockets.get(id)?.close(message.forGood);
    return void sockets.delete(id);
  }
  calls.get(id)?.resolve(typeof message.answer === "string" ? JSON.parse(message.answer) : message.answer);
  return void calls.delete(id);
}

/** @returns {Worker} */
function start() {
  const started = new Worker(new URL("../../workers/app.js", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data }) => started === worker && receive(data));
  started.addEventListener("error", () => started === worker && stop());
  (module ??= compile()).then(
    (compiled) => started.postMessage(compiled),
    () => {
      module = undefined;
      if (started === worker) stop();
    },
  );
  return started;
}

/** @type {(message: ToApp) => void} */
const post = (message) => (worker ??= start()).postMessage(message);

/** Asks the browser, once, not to clear the library when it runs short of space. */
function askToPersist() {
  if (recall("localStorage", "askedToPersist")) return;
  remember("localStorage", "askedToPersist", true);
  navigator.storage?.persist?.().catch(() => {});
}

worker = start();

// A page that the browser puts to sleep must not hold the library, unless what it holds is stored nowhere else.
const sleep = () => notices.storage || stop();
document.addEventListener("freeze", sleep);
addEventListener("pagehide", ({ persisted }) => persisted && sleep());

/** @type {Host} */
export const host = {
  async call(name, args, file) {
    if (STORING.includes(name)) askToPersist();
    const bytes = await file?.arrayBuffer();
    const answer = await new Promise((resolve, reject) => {
      const request = /** @type {const} */ ({ type: "call", id: ++serial, name, args, bytes });
      calls.set(request.id, { request, resolve, reject });
      post(request);
    });
    // Only now, so that the files kept for later do not hold up the first board.
    watchForUpdates((accept) => notify({ update: { kind: "update", accept } }));
    return answer;
  },

  connect(token, listener) {
    const id = ++serial;
    let open = false;
    sockets.set(id, listener);
    post({ type: "open", id, token });
    queueMicrotask(() => {
      open = true;
      listener.open?.();
    });
    return {
      send: (text) => open && sockets.has(id) && post({ type: "text", id, text }),
      close: () => sockets.delete(id) && post({ type: "close", id }),
    };
  },

  watch(listener) {
    watcher = listener;
    notify({});
  },
};
