// Studies in progress. Each has its own address in this tab, so a reload or the Back button finds it again.
// One with unsaved changes also has a copy in the browser's lasting store, until it is saved or discarded.

/** @import { Kept, Side } from "../net/types.js" */
/** @import { KeptTree } from "./tree.js" */

import { forget, keysOf, recall, remember } from "../storage.js";

/**
 * @typedef {object} Draft
 * @property {KeptTree} tree
 * @property {number} [at] The index of the node on the board.
 * @property {Side} [bottom]
 * @property {string} [file] The name of the file that it came from.
 * @property {Unsaved} [unsaved]
 */

/**
 * @typedef {object} Unsaved
 * @property {string} [key] That of the last lasting copy.
 * @property {boolean} safe Whether that copy has every change.
 */

/** @typedef {{version: number, id: string, time: number, draft: Draft}} Copy */

const VERSION = 1;
const COPY = "draft-";

/** How many drafts without a lasting copy outlive a reload. The tab's store holds only a few megabytes. */
const KEPT = 8;

/** @type {Map<string, Draft>} The latest comes last. */
const drafts = new Map(recall("sessionStorage", "drafts"));

/** After any of these the page may be gone: a phone discards a hidden tab without warning. */
export const LEAVING = ["beforeunload", "pagehide", "visibilitychange"];

const randomId = () => Math.random().toString(36).slice(2, 10);

/** @type {(draft: Draft) => boolean} */
const isAtRisk = ({ unsaved }) => unsaved?.safe === false;

// The open study keeps itself first, in a listener that captures.
for (const type of LEAVING) {
  addEventListener(type, (event) => {
    if (type === "beforeunload" && [...drafts.values()].some(isAtRisk)) event.preventDefault();
    const kept = [...drafts].slice(-KEPT);
    while (!remember("sessionStorage", "drafts", kept) && kept.length > 0) kept.shift();
  });
}

/**
 * Keeps a draft as this tab's latest.
 * @param {Draft} draft
 * @param {string} [id]
 * @returns {string} Its id.
 */
export function keepDraft(draft, id = randomId()) {
  drafts.delete(id);
  drafts.set(id, draft);
  return id;
}

/** @type {(id: string) => unknown} */
export const dropDraft = (id) => drafts.delete(id);

/**
 * Gives a draft a lasting copy in place of its last. Each copy has a key of its own, so two tabs that go on from
 * the same one never write over each other.
 * @type {(draft: Draft, id: string) => Unsaved}
 */
export function storeCopy(draft, id) {
  const [last, unsaved] = [draft.unsaved?.key, { key: COPY + randomId(), safe: true }];
  const copy = { version: VERSION, id, time: Date.now(), draft: { ...draft, unsaved } };
  if (!remember("localStorage", unsaved.key, copy)) return { key: last, safe: false };
  if (last) forget("localStorage", last);
  return unsaved;
}

/** @param {string | undefined} key */
export function forgetCopy(key) {
  if (!key) return;
  forget("localStorage", key);
  for (const [id, { unsaved }] of drafts) if (unsaved?.key === key) drafts.delete(id);
}

/** @returns {Copy[]} Those of all tabs, the newest first. */
export function lastingCopies() {
  return keysOf("localStorage")
    .filter((key) => key.startsWith(COPY))
    .map((key) => recall("localStorage", key))
    .filter((copy) => copy?.version === VERSION)
    .sort((one, other) => other.time - one.time);
}

/** @returns {[string, Draft][]} */
const lasting = () => lastingCopies().map(({ id, draft }) => [id, draft]);

/**
 * The draft with this id, or the copy with this key, or else the latest.
 * @type {(name?: string) => [string, Draft] | undefined}
 */
export function findDraft(name = "") {
  const own = drafts.get(name);
  if (own) return [name, own];
  const copies = lasting();
  return copies.find(([id, { unsaved }]) => name === id || name === unsaved?.key) ?? [...drafts].at(-1) ?? copies[0];
}

/**
 * The newest unsaved changes to a game of the library, as that is now.
 * @type {(game: Kept | undefined) => [string, Draft] | undefined}
 */
export function findChanges(game) {
  const candidates = [...[...drafts].filter(([, draft]) => isAtRisk(draft)).reverse(), ...lasting()];
  return game && candidates.find(([, { tree }]) => tree.kept?.id === game.id && tree.kept.revision === game.revision);
}
