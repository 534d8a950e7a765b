// The two WebSockets: a game's line, which comes back by itself, and the engine's.

/** @import { Fault } from "./types.js" */

import { Refused, address, session } from "./api.js";

/** The server closes with this code when connecting again would not help. */
const FINAL = 4000;
const LONGEST_WAIT = 3000;

/** @type {(path: string) => WebSocket} */
function connect(path) {
  return new WebSocket(location.origin.replace(/^http/, "ws") + path + (session.key && address`?key=${session.key}`));
}

/** The line to one seat of a game. */
export class GameLine {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;

  /**
   * @param {string} token
   * @param {{message: (message: any) => void, lost: (forGood: boolean) => void}} listener
   * @param {AbortSignal} signal
   */
  constructor(token, listener, signal) {
    const open = () => {
      if (signal.aborted) return;
      this.#socket = connect(address`/page/tables/${token}`);
      this.#socket.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "state") this.#failures = 0;
        if (!signal.aborted) listener.message(message);
      });
      this.#socket.addEventListener("close", ({ code }) => {
        if (signal.aborted) return;
        listener.lost(code === FINAL);
        if (code !== FINAL) setTimeout(open, Math.min(LONGEST_WAIT, 200 * 2 ** this.#failures++));
      });
    };
    signal.addEventListener("abort", () => this.#socket?.close());
    open();
  }

  /**
   * Sends a message if the line is up. The state that follows a new connection shows what arrived.
   * @param {{type: string} & Record<string, unknown>} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}

/** A line to the engine, which does one job at a time. */
export class EngineLine {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {{text: string, answer: (message: any) => void, end: (finished: boolean) => void, fail: (error: Refused) => void} | undefined} */
  #job;
  #id = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => {
      this.stop();
      this.#socket?.close();
    });
  }

  /**
   * Starts a job in place of the last.
   * @param {{type: "analyse" | "solve" | "review"} & Record<string, unknown>} job
   * @param {(message: any) => void} answer
   * @returns {Promise<boolean>} Whether the job ran to its end, rather than being stopped or replaced.
   */
  run(job, answer) {
    this.#job?.end(false);
    const text = JSON.stringify({ ...job, id: ++this.#id });
    return new Promise((end, fail) => {
      this.#job = { text, answer, end, fail };
      if (!this.#socket) this.#open();
      else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    });
  }

  /** Stops the job, if there is one. */
  stop() {
    if (this.#job && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send('{"type":"stop"}');
    this.#job?.end(false);
    this.#job = undefined;
  }

  #open() {
    const socket = connect("/page/engine");
    this.#socket = socket;
    socket.addEventListener("open", () => this.#job && socket.send(this.#job.text));
    socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      if ((message.id ?? this.#id) !== this.#id) return;
      if (message.type === "done" || message.type === "error") this.#finish(message.error);
      else this.#job?.answer(message);
    });
    socket.addEventListener("close", () => {
      this.#socket = undefined;
      this.#finish({ code: "offline", message: "" });
    });
  }

  /** @param {Fault} [fault] */
  #finish(fault) {
    if (fault) this.#job?.fail(new Refused(fault));
    else this.#job?.end(true);
    this.#job = undefined;
  }
}
