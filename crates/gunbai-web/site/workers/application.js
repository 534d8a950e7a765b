// Runs the app for the pages of all tabs: their calls, their sockets, the clocks and the searches.

/** @import { Output } from "../js/net/types.js" */
/** @import { FromApp, StorageTrouble, ToApp } from "./messages.js" */

import { SITE, load } from "./files.js";
import init, { App, missingPuzzles, supplyPuzzles } from "./gunbai.js";
import { Searcher } from "./searcher.js";

/** @typedef {{tab: string, id: number, searcher?: Searcher}} Socket One to the engine has a searcher. */

/** The calls that need the files of puzzles. */
const PUZZLE_CALLS = /puzzle/i;
const OFFLINE = JSON.stringify({ error: { code: "offline", message: "" } });

/** The files of a tab that has just closed stay locked for a moment after its lock is free. */
const OPENING_TRIES = 40;
const OPENING_GAP_MS = 150;

export class Application {
  /** @type {Map<number, Socket>} By the app's number for it. */
  #sockets = new Map();
  #serial = 0;
  /** @type {Map<number, Searcher>} The tables' searches under way. */
  #searches = new Map();
  /** @type {Searcher[]} Those that the tables are done with, which keep what they have learned. */
  #idle = [];
  /** @type {Set<string>} */
  #tabs = new Set();
  /** @type {StorageTrouble | undefined} */
  #trouble;
  /** @type {number | undefined} */
  #alarm;
  #broken = false;
  #module;
  #app;
  #tell;
  #fail;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {(tab: string, message: FromApp) => void} tell
   * @param {() => void} fail Called if the module cannot start, or has crashed.
   */
  constructor(module, tell, fail) {
    this.#module = module;
    this.#tell = tell;
    this.#fail = fail;
    this.#app = this.#open();
  }

  /** @returns {Promise<App>} */
  async #open() {
    await init({ module_or_path: this.#module });
    /** @type {(full: boolean, detail: string) => void} */
    const unkept = (full, detail) => {
      this.#trouble = full ? { kind: "storage-full", detail: "" } : { kind: "storage-refused", detail };
      for (const tab of this.#tabs) this.#tell(tab, { type: "storage", trouble: this.#trouble });
    };
    for (let tries = 1; ; tries++) {
      try {
        return await App.stored(`gunbai/${encodeURIComponent(SITE.pathname)}`, unkept);
      } catch (error) {
        if (typeof error !== "string") throw error;
        if (tries === OPENING_TRIES || !/NoModificationAllowedError|InvalidStateError/.test(error)) {
          unkept(false, isSecureContext ? error : "This site is not served over HTTPS.");
          return App.inMemory();
        }
        await new Promise((resolve) => setTimeout(resolve, OPENING_GAP_MS));
      }
    }
  }

  /**
   * Works on the app once it is open, in the order of asking, and carries out what the app then wants.
   * @param {(app: App) => unknown} work
   */
  async #with(work) {
    try {
      const app = await this.#app;
      if (this.#broken) return;
      work(app);
      for (const output of JSON.parse(app.outputs())) this.#carryOut(output);
      clearTimeout(this.#alarm);
      const wait = app.wakeIn();
      if (wait !== undefined) this.#alarm = setTimeout(() => this.#with((app) => app.wake()), wait);
    } catch (error) {
      // After a crash the module's memory cannot be trusted with the library.
      this.#broken = true;
      this.#fail();
      throw error;
    }
  }

  /** @param {Output} output */
  #carryOut(output) {
    if (output.type === "send") this.#send(output.socket, output.text);
    if (output.type === "close") {
      const socket = this.#sockets.get(output.socket);
      this.#sockets.delete(output.socket);
      if (socket) this.#tell(socket.tab, { type: "closed", id: socket.id, forGood: output.forGood });
    }
    if (output.type === "stop") this.#release(output.search);
    if (output.type === "search") {
      const searcher = this.#idle.pop() ?? new Searcher(this.#module);
      this.#searches.set(output.search, searcher);
      searcher.run(JSON.stringify(output.job), (text, last) => {
        if (last) this.#release(output.search);
        this.#with((app) => app.heed(output.search, text));
      });
    }
  }

  /** @param {number} search */
  #release(search) {
    const searcher = this.#searches.get(search);
    this.#searches.delete(search);
    searcher?.stop();
    if (searcher) this.#idle.push(searcher);
  }

  /** @type {(number: number, text: string) => void} */
  #send(number, text) {
    const socket = this.#sockets.get(number);
    if (socket) this.#tell(socket.tab, { type: "text", id: socket.id, text });
  }

  /** @type {(tab: string, message: ToApp) => void} */
  receive(tab, message) {
    if (!this.#tabs.has(tab)) this.#tell(tab, { type: "storage", trouble: this.#trouble });
    this.#tabs.add(tab);
    if (message.type === "call") return void this.#call(tab, message);
    if (message.type === "open") {
      const [number, { id, token }] = [++this.#serial, message];
      this.#sockets.set(number, { tab, id, searcher: token === null ? new Searcher(this.#module) : undefined });
      return void (token !== null && this.#with((app) => app.join(number, token)));
    }
    for (const [number, { tab: owner, id, searcher }] of this.#sockets) {
      if (owner !== tab || id !== message.id) continue;
      if (message.type === "close") this.#close(number);
      else if (searcher) this.#with((app) => this.#analyse(app, number, searcher, message.text));
      else this.#with((app) => app.receive(number, message.text));
    }
    return undefined;
  }

  /** @type {(tab: string, call: Extract<ToApp, {type: "call"}>) => Promise<void>} */
  async #call(tab, { id, name, args, bytes }) {
    if (PUZZLE_CALLS.test(name) && !(await this.#loadPuzzles()))
      return this.#tell(tab, { type: "answer", id, answer: OFFLINE });
    return this.#with((app) => {
      const answer = app.call(name, args, new Uint8Array(bytes ?? []));
      this.#tell(tab, { type: "answer", id, answer });
    });
  }

  /** @returns {Promise<boolean>} Whether the app has them now. */
  async #loadPuzzles() {
    try {
      await this.#app;
      await Promise.all(missingPuzzles().map(async (name) => supplyPuzzles(name, await load(name))));
      return true;
    } catch {
      return false;
    }
  }

  /** @type {(app: App, number: number, searcher: Searcher, text: string) => void} */
  #analyse(app, number, searcher, text) {
    const { type, id } = JSON.parse(text);
    searcher.stop();
    if (type === "stop" || !this.#sockets.has(number)) return;
    try {
      searcher.run(app.job(text), (answer) => this.#send(number, answer));
    } catch (refusal) {
      if (typeof refusal !== "string") throw refusal;
      this.#send(number, JSON.stringify({ type: "error", id, error: JSON.parse(refusal) }));
    }
  }

  /** @param {number} number */
  #close(number) {
    const searcher = this.#sockets.get(number)?.searcher;
    this.#sockets.delete(number);
    if (searcher) searcher.dismiss();
    else this.#with((app) => app.leave(number));
  }

  /** @param {string} tab One that has gone. */
  forget(tab) {
    this.#tabs.delete(tab);
    for (const [number, socket] of this.#sockets) if (socket.tab === tab) this.#close(number);
  }
}
