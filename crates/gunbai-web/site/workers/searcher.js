// A worker that searches, as the app's worker sees it.
//
// A searching worker reads no messages, and without special headers it shares no memory either. So each job
// comes with a blob's address, which the worker tries to read now and then: revoking it stops the search.
// Ending the worker instead would lose its hash table, and Chromium lets an ended worker run on for two seconds.

/** @typedef {(text: string, last: boolean) => void} Listener */

/** A worker that has not stopped by then is ended. */
const STOPPING_MS = 3000;
/** An idle worker is ended after this long, which is the only way to get its memory back. */
const IDLE_MS = 120_000;
/** The page is sent the engine's lines no more often than this. */
const REPORT_GAP_MS = 100;

export class Searcher {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{signal: string, listener?: Listener} | undefined} The job in the worker; a stopped one has no listener. */
  #running;
  /** @type {{job: string, asked: number, listener: Listener} | undefined} The job that waits for a stopped one to end. */
  #next;
  /** @type {string | undefined} The newest lines, which wait until they are due. */
  #held;
  /** @type {number | undefined} */
  #gap;
  /** @type {number | undefined} */
  #ending;
  #idleFor = IDLE_MS;
  #module;

  /** @param {Promise<WebAssembly.Module>} module */
  constructor(module) {
    this.#module = module;
  }

  /** @type {(job: string, listener: Listener) => void} Starts a job in place of the last. */
  run(job, listener) {
    this.stop();
    this.#next = { job, asked: Date.now(), listener };
    if (!this.#running) this.#proceed();
  }

  /** Stops the job. Its listener hears nothing more. */
  stop() {
    this.#next = this.#held = undefined;
    if (!this.#running?.listener) return;
    this.#running.listener = undefined;
    URL.revokeObjectURL(this.#running.signal);
    this.#endIn(STOPPING_MS);
  }

  /** Stops the job, and then ends the worker. */
  dismiss() {
    this.#idleFor = 0;
    this.stop();
    if (!this.#running) this.#endIn(0);
  }

  /** @param {number} wait */
  #endIn(wait) {
    clearTimeout(this.#ending);
    this.#ending = setTimeout(() => this.#end(), wait);
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#proceed();
  }

  /** Forgets the job that has ended, and starts the next, if there is one. */
  #proceed() {
    const next = this.#next;
    if (this.#running) URL.revokeObjectURL(this.#running.signal);
    clearTimeout(this.#ending);
    this.#running = this.#next = undefined;
    if (!next) return void (this.#worker && this.#endIn(this.#idleFor));
    const signal = URL.createObjectURL(new Blob(["go on"]));
    const worker = (this.#worker ??= this.#start());
    this.#running = { signal, listener: next.listener };
    return void this.#module.then((module) => worker.postMessage({ module, job: next.job, asked: next.asked, signal }));
  }

  /** @returns {Worker} */
  #start() {
    const worker = new Worker(new URL("search.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#hear(data));
    worker.addEventListener("error", (event) => {
      // Otherwise the error would go on to the page as the failure of the app's own worker.
      event.preventDefault();
      if (worker !== this.#worker) return;
      const listener = this.#running?.listener;
      const error = { code: "engine", message: event.message ?? "the engine could not be loaded" };
      this.#held = undefined;
      this.#end();
      listener?.(JSON.stringify({ type: "error", error }), true);
    });
    return worker;
  }

  /** @param {string} text */
  #hear(text) {
    const { type } = JSON.parse(text);
    const listener = this.#running?.listener;
    if (type === "lines") {
      if (listener) this.#held = text;
      if (this.#gap === undefined) this.#report();
      return;
    }
    const last = type === "done" || type === "error";
    if (this.#held) listener?.(this.#held, false);
    this.#held = undefined;
    if (last) this.#proceed();
    listener?.(text, last);
  }

  #report() {
    const held = this.#held;
    this.#held = undefined;
    this.#gap = held ? setTimeout(() => this.#report(), REPORT_GAP_MS) : undefined;
    if (held) this.#running?.listener?.(held, false);
  }
}
