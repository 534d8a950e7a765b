// The two sockets: a game's, which comes back by itself, and the engine's.

/** @import { Failure } from "./api.js" */
/** @import { Socket } from "./transport.js" */
/** @import { EngineRequest, JobAnswer, TableMessage, TableRequest } from "./types.js" */

import { OFFLINE, Refused } from "./api.js";
import { host } from "./host.js";

const LONGEST_WAIT = 3000;

/** The socket to one seat of a game. */
export class GameSocket {
  /** @type {Socket | undefined} */
  #socket;
  #failures = 0;

  /**
   * @param {string} token
   * @param {{message: (message: TableMessage) => void, lost: (forGood: boolean) => void}} listener
   * @param {AbortSignal} signal
   */
  constructor(token, listener, signal) {
    const open = () => {
      if (signal.aborted) return;
      this.#socket = host.connect(token, {
        message: (text) => {
          const message = JSON.parse(text);
          if (message.type === "state") this.#failures = 0;
          if (!signal.aborted) listener.message(message);
        },
        close: (forGood) => {
          if (signal.aborted) return;
          listener.lost(forGood);
          if (!forGood) setTimeout(open, Math.min(LONGEST_WAIT, 200 * 2 ** this.#failures++));
        },
      });
    };
    signal.addEventListener("abort", () => this.#socket?.close());
    open();
  }

  /**
   * Sends a message if the socket is open. The state that follows a new connection shows what arrived.
   * @param {TableRequest} message
   */
  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }
}

/** A socket to the engine, which does one job at a time. */
export class EngineSocket {
  /** @type {Socket | undefined} */
  #socket;
  /** @type {{text: string, answer: (message: JobAnswer) => void, end: (finished: boolean) => void, fail: (error: Refused) => void} | undefined} */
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
   * @param {Exclude<EngineRequest, {type: "stop"}>} job
   * @param {(message: JobAnswer) => void} answer
   * @returns {Promise<boolean>} Whether the job ran to its end, rather than being stopped or replaced.
   */
  run(job, answer) {
    this.#job?.end(false);
    const text = JSON.stringify({ ...job, id: ++this.#id });
    return new Promise((end, fail) => {
      this.#job = { text, answer, end, fail };
      if (this.#socket) this.#socket.send(text);
      else this.#open();
    });
  }

  /** Stops the job, if there is one. */
  stop() {
    if (this.#job) this.#socket?.send('{"type":"stop"}');
    this.#job?.end(false);
    this.#job = undefined;
  }

  #open() {
    this.#socket = host.connect(null, {
      open: () => this.#job && this.#socket?.send(this.#job.text),
      message: (text) => {
        const message = JSON.parse(text);
        if ((message.id ?? this.#id) !== this.#id) return;
        if (message.type === "done" || message.type === "error") this.#finish(message.error);
        else this.#job?.answer(message);
      },
      close: () => {
        this.#socket = undefined;
        this.#finish(OFFLINE);
      },
    });
  }

  /** @param {Failure} [fault] */
  #finish(fault) {
    if (fault) this.#job?.fail(new Refused(fault));
    else this.#job?.end(true);
    this.#job = undefined;
  }
}
