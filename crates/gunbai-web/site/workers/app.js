// Every tab's worker. Only one at a time may have the library open: that one leads, and runs the app for all tabs.
// The others pass their pages' messages on to it, and one of them takes over when it goes.

/** @import { FromApp, ToApp } from "./messages.js" */

import { Application } from "./application.js";
import { SITE, VERSION } from "./files.js";

/**
 * @typedef {{type: "who-leads"}
 *   | {type: "i-lead", leader: string}
 *   | {type: "to-app", leader: string, tab: string, message: ToApp}
 *   | {type: "from-app", tab: string, message: FromApp}} Broadcast
 */

/** How long the leader may be silent before the user is told. */
const PATIENCE_MS = 4000;

const me = crypto.getRandomValues(new Uint32Array(4)).join("-");
/** Tabs of different versions share the lock but not the channel, so one waits for the other to close. */
const channel = new BroadcastChannel(VERSION.pathname);

/** @type {Promise<WebAssembly.Module>} The page sends it among its messages, once it has come. */
const module = new Promise((resolve) => {
  addEventListener("message", ({ data }) => (data instanceof WebAssembly.Module ? resolve(data) : send(data)));
});

/** @type {Application | undefined} */
let application;
/** @type {string | undefined} */
let leader;
/** @type {ToApp[]} What the page said before a leader was known. */
const unsent = [];
/** @type {Set<string>} The other tabs that this one serves. */
const followers = new Set();
/** @type {number | undefined} */
let silence;

/** @type {(message: Broadcast) => void} */
const broadcast = (message) => channel.postMessage(message);

/** @type {(message: FromApp) => void} */
const tellPage = (message) => postMessage(message);

function expectLeader() {
  silence ??= setTimeout(() => tellPage({ type: "waiting", waiting: true }), PATIENCE_MS);
}

function heardLeader() {
  if (silence === undefined) return;
  clearTimeout(silence);
  silence = undefined;
  tellPage({ type: "waiting", waiting: false });
}

/** @param {ToApp} message */
function send(message) {
  if (application) return application.receive(me, message);
  if (!leader) return void unsent.push(message);
  if (message.type === "call" || message.type === "open") {
    expectLeader();
    broadcast({ type: "who-leads" });
  }
  return broadcast({ type: "to-app", leader, tab: me, message });
}

/** @param {string} tab */
function follow(tab) {
  heardLeader();
  if (tab === leader) return;
  if (leader) tellPage({ type: "moved" });
  leader = tab;
  unsent.splice(0).forEach(send);
}

/** @param {boolean} shared Whether other tabs follow this one. */
function lead(shared) {
  if (!shared) channel.close();
  application = new Application(
    module,
    (tab, message) => (tab === me ? tellPage(message) : broadcast({ type: "from-app", tab, message })),
    () => tellPage({ type: "failed" }),
  );
  if (shared) broadcast({ type: "i-lead", leader: me });
  follow(me);
}

/** @type {(application: Application, tab: string, message: ToApp) => void} */
function serve(application, tab, message) {
  // A tab holds the lock of its own name for as long as it lives.
  if (!followers.has(tab)) navigator.locks.request(tab, () => application.forget(tab));
  followers.add(tab);
  application.receive(tab, message);
}

/** @type {(name: string, action: () => void) => Promise<unknown>} */
const holdForever = (name, action) => navigator.locks.request(name, () => new Promise(action));

function join() {
  channel.addEventListener("message", (/** @type {MessageEvent<Broadcast>} */ { data }) => {
    if (data.type === "who-leads" && application) broadcast({ type: "i-lead", leader: me });
    if (data.type === "i-lead" && !application) follow(data.leader);
    if (data.type === "to-app" && application && data.leader === me) serve(application, data.tab, data.message);
    if (data.type === "from-app" && data.tab === me) tellPage(data.message);
  });
  expectLeader();
  broadcast({ type: "who-leads" });
  holdForever(`gunbai library ${SITE.pathname}`, () => lead(true));
}

// A browser that refuses locks refuses storage too, so each tab then has a library of its own in memory.
if (navigator.locks) holdForever(me, join).catch(() => lead(false));
else lead(false);
