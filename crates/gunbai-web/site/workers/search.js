// A worker that does one job at a time: an engine's move, an analysis, a solution or a review.

import { load } from "./files.js";
import init, { Engine, installNetwork, missingNetwork } from "./gunbai.js";
import { stopSignal } from "./signal.js";

/** @type {Engine | undefined} */
let engine;

/** @type {(order: {module: WebAssembly.Module, job: string, asked: number, signal: string}) => Promise<void>} */
async function run({ module, job, asked, signal }) {
  await init({ module_or_path: module });
  const network = missingNetwork(JSON.parse(job).variant);
  if (network) installNetwork(await load(network));
  engine ??= new Engine();
  // Starting this worker and loading the network took time off the clock of an engine that is to move.
  engine.run(job, Math.max(0, Date.now() - asked), stopSignal(signal), (/** @type {string} */ answer) =>
    postMessage(answer),
  );
}

addEventListener("message", ({ data }) => run(data).catch((error) => reportError(error)));
