// A line between a browser and a server, on loopback, that can go silent without closing.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Line {
  #sockets = new Set();
  /** The connections that were open at a cut. Nothing gets through them ever again. */
  #dead = new Set();
  #isCut = false;

  /** Starts a line to `server` that ends with the test. */
  static async start(test, server) {
    const line = new Line();
    const { hostname, port } = new URL(server.origin);
    const listener = createServer((near) =>
      line.#isCut ? near.destroy() : line.#carry(near, connect(Number(port), hostname)),
    );
    test.after(() => {
      listener.close();
      line.#sockets.forEach((socket) => socket.destroy());
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    line.origin = `http://127.0.0.1:${listener.address().port}`;
    return line;
  }

  #carry(near, far) {
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.#sockets.add(from);
      from.on("data", (bytes) => this.#dead.has(from) || to.write(bytes));
      from.on("close", () => this.#dead.has(from) || to.end());
      from.on("error", () => from.destroy());
    }
  }

  cut() {
    this.#isCut = true;
    this.#dead = new Set(this.#sockets);
  }

  /** Lets new connections through. */
  mend() {
    this.#isCut = false;
  }
}
