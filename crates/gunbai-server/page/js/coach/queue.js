// Reviews the player's games in the background. The app hands out the tasks and keeps all that is done.
//
// One tab works at a time, and none while any tab shows a screen that needs the engine.

/** @import { Failure } from "../net/api.js" */
/** @import { QueueTask } from "../net/types.js" */

import { Refused, call } from "../net/api.js";
import { EngineSocket } from "../net/sockets.js";
import { currentAddress } from "../router.js";

const ENGINE_SCREENS = ["game", "study", "link", "drill"];
/** A tab on such a screen says so this often, since one that is closed cannot say goodbye. */
const BEAT_MS = 1500;
const RETRY_MS = 3000;
const NAME = `gunbai-queue:${location.pathname}`;

const channel = new BroadcastChannel(NAME);
const news = new EventTarget();
/** Whether the queue may have been turned on. */
let wanted = true;
let working = false;
/** Whether there may be work that the last question did not see. */
let asked = false;
let busyElsewhereUntil = 0;
/** @type {EngineSocket | undefined} */
let engine;
/** @type {Failure | undefined} */
let trouble;

/** @type {() => Failure | undefined} What has held up the queue in this tab. */
export const queueTrouble = () => trouble;

const isBusyHere = () => !document.hidden && ENGINE_SCREENS.includes(currentAddress().name);

/** @type {() => boolean} Whether the queue is giving way. */
export const isYielding = () => isBusyHere() || Date.now() < busyElsewhereUntil;

/** @type {(milliseconds: number) => Promise<void>} */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {(listener: () => unknown, signal: AbortSignal) => void} Calls `listener` whenever the queue gets on. */
export const watchQueue = (listener, signal) => news.addEventListener("progress", listener, { signal });

function tellProgress() {
  news.dispatchEvent(new Event("progress"));
  channel.postMessage("progress");
}

/** @type {(engine: EngineSocket, task: Extract<QueueTask, {type: "review" | "judge"}>) => Promise<boolean>} */
async function run(engine, task) {
  const { game, variant, position, time } = task;
  /** @type {(string | null)[]} */
  const kept = [];
  if (task.type === "judge") {
    const finished = await engine.run({ type: "judge", variant, position, time, answer: task.answer }, (answer) => {
      if (answer.type === "judged") kept.push(answer.review?.kept ?? null);
    });
    if (kept[0]) await call("keepCard", { at: { game, ply: task.ply }, kept: kept[0] });
    return finished;
  }
  const finished = await engine.run({ type: "review", variant, position, time, kept: task.kept }, (answer) => {
    if (answer.type === "reviewed") kept[answer.ply - 1] = answer.kept;
  });
  if (kept.length > 0) await call("keepReview", { game, kept });
  return finished;
}

/** @param {EngineSocket} engine */
async function drain(engine) {
  /** @type {number[]} */
  const skipped = [];
  let done = "";
  for (;;) {
    while (isYielding()) await wait(BEAT_MS / 3);
    /** @type {QueueTask | null | undefined} */
    let task;
    try {
      asked = false;
      task = await call("nextTask", { skipped });
      wanted = asked || task !== null;
      if (trouble && skipped.length === 0) {
        trouble = undefined;
        tellProgress();
      }
      if (task === null || task.type === "done") return;
      if (asked || isYielding()) continue;
      const name = `${task.game} ${task.type === "judge" ? task.ply : ""}`;
      // A task that comes again when it is done would come for ever.
      if (task.type === "skip" || name === done) skipped.push(task.game);
      else if (await run(engine, task)) done = name;
      tellProgress();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      trouble = error.fault;
      news.dispatchEvent(new Event("progress"));
      const passes = ["offline", "busy"].includes(error.fault.code);
      if (task && "game" in task && !passes) skipped.push(task.game);
      else if (passes && (task || done)) await wait(RETRY_MS);
      // The next screen asks again.
      else return;
    }
  }
}

async function work() {
  asked = true;
  if (working) return;
  working = true;
  const end = new AbortController();
  const socket = (engine = new EngineSocket(end.signal));
  try {
    // Plain HTTP has no locks. Two tabs then do the same work twice, which does no harm.
    await (navigator.locks?.request(NAME, () => drain(socket)) ?? drain(socket));
  } finally {
    end.abort();
    working = false;
  }
  if (asked) await work();
}

function restart() {
  wanted = true;
  trouble = undefined;
  engine?.stop();
  work();
}

/** Takes up a change to the queue's settings or to the player's names, in every tab. */
export function reconsiderQueue() {
  channel.postMessage("changed");
  restart();
  tellProgress();
}

/** Goes on with the queue if it is on, now and whenever there may be new games. */
export function startQueue() {
  const giveWay = () => {
    if (!isBusyHere()) return;
    channel.postMessage("busy");
    engine?.stop();
  };
  channel.addEventListener("message", ({ data }) => {
    if (data === "changed") restart();
    if (data === "progress") news.dispatchEvent(new Event("progress"));
    if (data !== "busy") return;
    const isNews = !isYielding();
    busyElsewhereUntil = Date.now() + 2 * BEAT_MS;
    if (isNews) news.dispatchEvent(new Event("progress"));
    engine?.stop();
  });
  addEventListener("hashchange", () => {
    giveWay();
    if (wanted && !isBusyHere()) work();
  });
  setInterval(giveWay, BEAT_MS);
  if (!isBusyHere()) work();
}
