// Runs the program under test on loopback, with a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The path of one of our programs. */
export const program = (name) => join(process.env.GUNBAI_BIN ?? join(ROOT, "target", "release"), name);

export class Server {
  #child;

  /** Starts a server that ends with the test. */
  static async start(test, ...options) {
    const server = Object.assign(new Server(), { options, data: await mkdtemp(join(tmpdir(), "gunbai-")) });
    test.after(async () => {
      await server.kill();
      await rm(server.data, { recursive: true });
    });
    await server.run();
    return server;
  }

  /** Runs the program, on the same port as before if it has run already. */
  async run() {
    const port = this.origin ? new URL(this.origin).port : "0";
    const command = ["serve", "--no-open", "--port", port, "--data", this.data, ...this.options];
    this.#child = spawn(program("gunbai"), command);
    let errors = "";
    this.#child.stderr.on("data", (text) => (errors += text));
    this.address = await new Promise((resolve, reject) => {
      createInterface(this.#child.stdout).once("line", resolve);
      this.#child.once("error", reject).once("close", () => reject(new Error(`the server ended: ${errors}`)));
    });
    this.origin = new URL(this.address).origin;
  }

  async kill() {
    if (this.#child?.kill("SIGKILL")) await once(this.#child, "close");
  }

  /** Asks the app directly, with no key. */
  async call(name, args = {}) {
    const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(args) };
    return (await fetch(`${this.origin}/page/call/${name}`, options)).json();
  }

  /** A game's chapters, from the files that the page reads. */
  async course(game) {
    const file = async (name) => (await fetch(`${this.origin}/lessons/${name}.json`)).json();
    return Promise.all((await file("index"))[game].map((name) => file(`${game}/${name}`)));
  }

  async lesson(game, id) {
    return (await this.course(game)).flatMap(({ lessons }) => lessons).find((lesson) => lesson.id === id);
  }

  /** The solver's moves in a shipped puzzle, which this server then counts as solved. */
  async solution(id) {
    for (const moves = []; ;) {
      const { move } = (await this.call("puzzleHint", { id, moves })).move;
      const { reply } = await this.call("tryPuzzle", { id, moves: [...moves, move] });
      if (!reply) return [...moves, move].filter((_, ply) => ply % 2 === 0);
      moves.push(move, reply.move);
    }
  }

  /** A move that fails in a shipped puzzle, and needs no question answered. */
  async wrongMove(variant, id) {
    const { moves } = await this.call("view", {
      variant,
      position: (await this.call("puzzle", { id })).puzzle.position,
    });
    for (const { move } of moves.filter(({ victim }) => !victim))
      if ((await this.call("tryPuzzle", { id, moves: [move] })).verdict === "wrong") return move;
  }
}
