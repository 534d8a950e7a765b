// Solving the problems of a set, one after another.

/** @import { Entry } from "../learn/puzzle.js" */
/** @import { ProblemSet, Variant } from "../net/types.js" */

import { PuzzlePlayer, taskTitle } from "../learn/puzzle.js";
import { address, fetchVariant, withMoves } from "../net/api.js";
import { t } from "../texts/index.js";
import { fill, h } from "../ui/dom.js";

/** @typedef {{puzzle: Entry, variant: Variant, caption: string, href: string, solved: boolean}} SetEntry */

/** @type {(set: ProblemSet, key: string) => Promise<SetEntry[]>} */
export async function entriesOf({ problems }, key) {
  const ids = [...new Set(problems.map(({ variant }) => variant))];
  const variants = await Promise.all(ids.map(fetchVariant));
  return problems.map(({ variant: id, position, solution, title, composer, solved }, index) => {
    const [variant, moves] = [variants[ids.indexOf(id)], solution.map(({ move }) => move)];
    const problem = { variant: id, position: withMoves(position, moves) };
    /** @type {Entry} */
    const puzzle = { id: "", position, task: "mate", plies: moves.length, problem };
    const caption = [taskTitle(variant, puzzle), title, composer].filter(Boolean).join(" · ");
    return { puzzle, variant, caption, href: address`#/set/${key}/${index + 1}`, solved };
  });
}

/** @type {(entry: SetEntry, all: SetEntry[], back: HTMLElement, signal: AbortSignal) => Promise<HTMLElement>} */
export async function solveInSet(entry, all, back, signal) {
  const [place, panel] = [all.indexOf(entry), h("ol", "puzzle-index")];
  const drawIndex = () => {
    const links = all.map((other, index) => {
      const state = {
        class: other.solved ? "solved" : null,
        "aria-current": other === entry ? "page" : null,
        "aria-label": other.solved ? `${index + 1}, ${t("solved")}` : null,
      };
      return h("li", {}, h("a", { href: other.href, ...state }, index + 1));
    });
    fill(panel, links);
  };
  const onsolved = () => {
    entry.solved = true;
    drawIndex();
    return "";
  };
  const later = [...all.slice(place + 1), ...all.slice(0, place)];
  const next = () => (later.find(({ solved }) => !solved) ?? later.at(0))?.href;
  const title = `${t("problemNumber", { n: place + 1 })} · ${entry.caption}`;
  const series = { key: entry.href, title, back, panel, onsolved, next };
  const player = new PuzzlePlayer(entry.variant, entry.puzzle, series, signal);
  drawIndex();
  await player.begin();
  return player.element;
}
