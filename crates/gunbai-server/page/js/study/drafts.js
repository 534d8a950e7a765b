// Studies in progress. Each has its own address in this tab, so a reload or the Back button finds it again.

/** @import { Side } from "../net/types.js" */
/** @import { KeptTree } from "./tree.js" */

import { recall, remember } from "../storage.js";

/**
 * @typedef {object} Draft
 * @property {KeptTree} tree
 * @property {number} [at] The index of the node on the board.
 * @property {Side} [bottom]
 * @property {number} [game] Its id in the library.
 * @property {(number | null)[]} [accuracy]
 */

/** How many drafts outlive a reload. The browser's store holds only a few megabytes. */
const KEPT = 8;

/** @type {Map<string, Draft>} The latest comes last. */
const drafts = new Map(recall("sessionStorage", "drafts"));

/** After either of these the page may be gone: a phone discards a hidden tab without warning. */
export const LEAVING = ["pagehide", "visibilitychange"];

// The open study keeps itself first, in a listener that captures.
for (const event of LEAVING) {
  addEventListener(event, () => {
    const kept = [...drafts].slice(-KEPT);
    while (!remember("sessionStorage", "drafts", kept) && kept.length > 0) kept.shift();
  });
}

/**
 * Keeps a draft as the latest.
 * @param {Draft} draft
 * @param {string} [id]
 * @returns {string} Its id.
 */
export function keepDraft(draft, id = Math.random().toString(36).slice(2, 10)) {
  drafts.delete(id);
  drafts.set(id, draft);
  return id;
}

/**
 * The draft with this id, or else the latest.
 * @type {(id?: string) => [string, Draft] | undefined}
 */
export const findDraft = (id) => [...drafts].find(([key]) => key === id) ?? [...drafts].at(-1);
