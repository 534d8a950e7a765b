// What is drawn over the pieces: arrows, shots and the motion of a move.

/** @import { Move } from "../net/types.js" */
/** @import { Surface } from "./surface.js" */

import { set, svg } from "../ui/dom.js";
import { showArt } from "./art.js";
import { sourceOf } from "./selection.js";

/**
 * An arrow, or a ring if it has no `from`. Its `tone` is a class in board.css.
 * @typedef {object} Arrow
 * @property {string | null} [from]
 * @property {string | null} [via]
 * @property {string} to
 * @property {string | null} [victim]
 * @property {string} [piece] Shown in the ring.
 * @property {boolean} [shot]
 * @property {boolean} [promotes]
 * @property {"best" | "other" | "good" | "bad" | "fired"} tone
 */

const SLIDE_MS = 170;

/** @type {(surface: Surface, from: string, to: string, kind: "head" | "plain" | "dashes") => SVGElement} */
function shaft(surface, from, to, kind) {
  const [start, end] = [surface.centre(from), surface.centre(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const d = {
    head: `M.2 -.07H${length - 0.42}v-.15l.38 .22l-.38 .22v-.15H.2z`,
    plain: `M.2 -.07H${length}v.14H.2z`,
    dashes: `M.42 0H${length - 0.34}`,
  }[kind];
  return svg("path", { d, class: kind, transform: `translate(${start.x} ${start.y}) rotate(${angle})` });
}

/** @type {(surface: Surface, square: string, d: string) => SVGElement} */
function sign(surface, square, d) {
  const { x, y } = surface.centre(square);
  return svg("path", { class: "sign", d, transform: `translate(${x} ${y})` });
}

const RING = "M0 -.44a.44 .44 0 1 0 .001 0z";
const SIGHTS = "M0 -.27a.27 .27 0 1 0 .001 0zM0 -.42v.28M0 .42v-.28M-.42 0h.28M.42 0h-.28";
const CROSS = "M-.24 -.24l.48 .48M.24 -.24l-.48 .48";
const PLUS = "M.3 -.44v.26M.17 -.31h.26";

/** @type {(surface: Surface, arrow: Arrow) => SVGElement} */
export function drawArrow(surface, { from, via, to, victim, piece, shot, promotes, tone }) {
  const parts = [];
  if (from && shot) parts.push(shaft(surface, from, to, "dashes"), sign(surface, to, SIGHTS));
  else if (from && via) parts.push(shaft(surface, from, via, "plain"), shaft(surface, via, to, "head"));
  else if (from && from !== to) parts.push(shaft(surface, from, to, "head"));
  else if (from || tone !== "fired") parts.push(sign(surface, to, RING));
  if (!from && piece) {
    const { x, y } = surface.centre(to);
    parts.push(showArt(svg("image", { x: x - 0.36, y: y - 0.36, width: 0.72, height: 0.72 }), surface.art(piece)));
  }
  if (victim) parts.push(sign(surface, victim, CROSS));
  if (promotes) parts.push(sign(surface, to, PLUS));
  return svg("g", { class: `arrow ${tone}` }, parts);
}

/**
 * What the last move leaves that tinted squares cannot tell: a shot's line, and a breakthrough's victim.
 * @type {(move: Move | null) => Arrow[]}
 */
export function traces(move) {
  if (move?.shot) return [{ from: move.from, to: move.to, shot: true, tone: "fired" }];
  return move?.victim ? [{ to: move.to, victim: move.victim, tone: "fired" }] : [];
}

/** @type {(surface: Surface, square: string, piece: string) => void} */
function blowUp(surface, square, piece) {
  const { x, y } = surface.centre(square);
  const picture = showArt(svg("image", { x: x - 0.5, y: y - 0.5, width: 1, height: 1 }), surface.art(piece));
  const burst = svg("g", { class: "burst" }, picture, svg("circle", { cx: x, cy: y, r: 0.42 }));
  surface.overlay.append(set(burst, { onanimationend: () => burst.remove() }));
}

/**
 * Animates `move`, which the surface already shows as made.
 * @param {Surface} surface
 * @param {Move} move
 * @param {boolean} slides False if the user has carried the piece there.
 */
export function animate(surface, move, slides) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  if (move.shot || move.breakthrough) {
    for (const { square, piece } of move.takes) blowUp(surface, square, piece);
    if (move.breakthrough) blowUp(surface, move.to, move.piece);
    return;
  }
  const target = surface.places.get(move.to);
  if (!slides || !target) return;
  const end = target.getBoundingClientRect();
  const frames = [sourceOf(move), ...(move.via ? [move.via] : []), move.to].map((place) => {
    const { x, y } = surface.places.get(place)?.getBoundingClientRect() ?? end;
    return { translate: `${x - end.x}px ${y - end.y}px`, zIndex: 3 };
  });
  target.firstElementChild?.animate(frames, { duration: SLIDE_MS * (frames.length - 1), easing: "ease-out" });
}
