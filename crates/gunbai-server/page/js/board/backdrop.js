// The empty board, drawn in units of one square from whatever shape the app describes.

/** @import { Variant } from "../net/types.js" */

import { rankLabels } from "../texts/phrases.js";
import { uniqueId } from "../ui/controls.js";
import { svg } from "../ui/dom.js";

/** The width of the frame, which board.css also allows for. */
const RIM = 0.36;

/** @typedef {{x: number, y: number}} Point */

/** @type {(points: Point[]) => string} */
const outline = (points) => points.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("");

/** @type {(points: Point[]) => string} */
function frame(points) {
  const [radius, side] = [0.1, 1 + 2 * RIM - 0.2];
  const corner = (/** @type {number} */ x, /** @type {number} */ y) => `a.1 .1 0 0 1 ${x * radius} ${y * radius}`;
  const tile = `h${side}${corner(1, 1)}v${side}${corner(-1, 1)}h${-side}${corner(-1, -1)}v${-side}${corner(1, -1)}z`;
  return points.map(({ x, y }) => `M${x - RIM + radius} ${y - RIM}${tile}`).join("");
}

/**
 * Straight grain, as on a quarter-sawn board.
 * @type {(id: string, width: number) => SVGElement}
 */
function grain(id, width) {
  const count = 110;
  const stops = Array.from({ length: count }, (_, index) => {
    const depth = 0.05 + 0.03 * Math.sin(index * index) + 0.025 * Math.sin(index / 7);
    return svg("stop", { offset: index / (count - 1), "stop-color": "#7a4510", "stop-opacity": Math.max(0, depth) });
  });
  const line = { x1: -RIM, y1: 0, x2: width + RIM, y2: 0.06 };
  return svg("linearGradient", { id, gradientUnits: "userSpaceOnUse", ...line }, stops);
}

/**
 * The dots at the corners of the promotion zones.
 * @type {(variant: Variant) => SVGElement[]}
 */
function dots({ width, height, promotionRanks: zone, checkered }) {
  if (checkered || zone < 2 || 2 * zone >= Math.min(width, height)) return [];
  return [zone, width - zone].flatMap((cx) =>
    [zone, height - zone].map((cy) => svg("circle", { class: "dot", cx, cy, r: 0.055 })),
  );
}

/**
 * Each file's and rank's name, on the frame beside its outermost square.
 * @type {(variant: Variant, points: Point[], flipped: boolean) => SVGElement[]}
 */
function coordinates(variant, points, flipped) {
  const shogi = variant.notation === "sfen";
  const ranks = rankLabels(variant);
  const [before, after] = [-RIM / 2, 1 + RIM / 2];
  const ordered = (/** @type {string[]} */ names) => (flipped ? names.toReversed() : names);
  /** @type {(name: string, x: number, y: number) => SVGElement} */
  const label = (name, x, y) => {
    // Browsers place type badly at a size below one unit, so it is set large and scaled down.
    const transform = `translate(${x} ${y}) scale(.01)`;
    return svg("text", { transform, class: /^十./.test(name) ? "narrow" : null }, name);
  };
  const files = ordered(variant.columns).flatMap((name, x) => {
    const ys = points.filter((point) => point.x === x).map(({ y }) => y);
    return ys.length ? label(name, x + 0.5, shogi ? Math.min(...ys) + before : Math.max(...ys) + after) : [];
  });
  const rows = ordered(ranks).flatMap((name, y) => {
    const xs = points.filter((point) => point.y === y).map(({ x }) => x);
    return xs.length ? label(name, shogi ? Math.max(...xs) + after : Math.min(...xs) + before, y + 0.5) : [];
  });
  return [...files, ...rows];
}

/**
 * @param {Variant} variant
 * @param {Point[]} points The top left corner of each square, as the board is turned.
 * @param {boolean} flipped
 * @returns {SVGElement}
 */
export function backdrop(variant, points, flipped) {
  const { width, height, checkered } = variant;
  const id = uniqueId();
  const shape = frame(points);
  const parity = flipped ? width : height;
  const light = points.filter(({ x, y }) => (x + y + parity) % 2 === 0);
  const squares = checkered
    ? [svg("path", { class: "dark", d: outline(points) }), svg("path", { class: "light", d: outline(light) })]
    : [svg("path", { d: shape, fill: `url(#${id})` }), svg("path", { class: "lines", d: outline(points) })];
  const viewBox = `${-RIM} ${-RIM} ${width + 2 * RIM} ${height + 2 * RIM}`;
  return svg(
    "svg",
    { class: "backdrop", viewBox, "aria-hidden": true },
    grain(id, width),
    svg("path", { class: "frame", d: shape }),
    squares,
    dots(variant),
    coordinates(variant, points, flipped),
  );
}
