// What every screen with a board shares: the layout, the board's tools, and the way through a game's moves.

/** @import { Board } from "../board/board.js" */
/** @import { Surface } from "../board/surface.js" */
/** @import { Move, Variant } from "../net/types.js" */

import { hasKanji, opponent } from "../board/pieces.js";
import { prefer, preferences, watchPreferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { moveLabel } from "../texts/phrases.js";
import { button, iconButton } from "./controls.js";
import { h, isTyping, set } from "./dom.js";

/** A phone, upright or on its side, as table.css tells one. */
const PHONE = matchMedia("(width < 52rem) and (orientation: portrait), (width < 38rem), (height < 36rem)");

/** @type {WeakMap<Element, () => void>} What puts each table's prompts in their places. */
const arrangers = new WeakMap();

PHONE.addEventListener("change", () => {
  const focused = document.activeElement;
  for (const element of document.querySelectorAll(".table")) arrangers.get(element)?.();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
});

/**
 * Lays out a board with a panel beside it.
 *
 * On a phone, `above` and `below` enclose the board, and `prompts` leave their places among the other parts for the
 * dock that follows. The board takes the room that those leave, so that all of them are in view together.
 * @param {string} kind A class for the screen.
 * @param {Surface} surface
 * @param {{above?: HTMLElement, below?: HTMLElement, panel: HTMLElement, prompts?: HTMLElement[]}} parts
 * @returns {HTMLElement}
 */
export function table(kind, surface, { above, below, panel, prompts = [] }) {
  const { width, height, handOrder } = surface.variant;
  const sizes = {
    "--columns": width,
    "--rows": height,
    "--hands": Math.sign(handOrder.length),
    "--kinds": handOrder.length,
  };
  above?.classList.add("above");
  below?.classList.add("below");
  panel.classList.add("panel");
  const { element: board, remarks } = surface;
  const dock = h("div", "dock");
  const element = h("div", { class: `table ${kind}`, ...sizes }, above, board, below, remarks, dock, panel);

  const homes = prompts.map((prompt) => prompt.parentNode?.insertBefore(new Comment(), prompt));
  const arrange = () =>
    prompts.forEach((prompt, index) => (PHONE.matches ? dock.append(prompt) : homes[index]?.after(prompt)));
  arrangers.set(element, arrange);
  arrange();

  const observer = new ResizeObserver(() => {
    const [whole, own, docked] = [element, board, dock].map((part) => part.getBoundingClientRect());
    set(element, { "--around": `${docked.top - whole.top - own.height}px`, "--docked": `${docked.height}px` });
  });
  for (const part of [above, below, remarks, dock]) if (part) observer.observe(part);
  return element;
}

/**
 * Gives the page keys that work wherever the user is not typing.
 * @param {Record<string, (() => unknown) | undefined>} actions By key, or by the letter's code on any layout.
 * @param {AbortSignal} signal
 */
export function shortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const action = actions[event.key] ?? actions[event.code];
    if (!action || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", listener, { signal });
}

/**
 * Buttons that flip the board, show threats and change the pieces.
 * @param {Board} board
 * @param {AbortSignal} signal
 * @param {() => void} [onflip]
 * @returns {HTMLElement}
 */
export function boardTools(board, signal, onflip) {
  const flip = () => {
    board.turnTo(opponent(board.surface.bottom));
    onflip?.();
  };
  const switchThreats = () => prefer("threats", !preferences.threats);
  const switchPieces = () => prefer("pieces", preferences.pieces === "kanji" ? "shapes" : "kanji");
  const flipper = button(t("flip"), flip, { class: "plain", icon: "flip", title: t("flip") });
  const threats = button(t("threatsShort"), switchThreats, { class: "plain", icon: "target", title: t("threats") });
  const shapes = button(t("shapes"), switchPieces, { class: "plain", icon: "shapes", title: t("useShapes") });
  const draw = () => {
    set(threats, { "aria-pressed": preferences.threats });
    set(shapes, { "aria-pressed": preferences.pieces === "shapes" });
  };
  draw();
  watchPreferences(["threats", "pieces"], draw, signal);
  shortcuts({ KeyF: flip, KeyX: switchThreats }, signal);
  const attributes = { class: "tools board-tools", "data-repeats": true };
  return h("div", attributes, flipper, threats, hasKanji(board.variant) && shapes);
}

/**
 * Buttons and keys that step through a game.
 * @param {(plies: number) => unknown} step Gets ±1 or ±Infinity.
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function stepper(step, signal) {
  const [first, back, forward, last] = [-Infinity, -1, 1, Infinity].map((plies) => () => step(plies));
  shortcuts({ Home: first, ArrowLeft: back, ArrowRight: forward, End: last }, signal);
  return h(
    "div",
    { class: "tools stepper", "data-repeats": true },
    iconButton("first", t("toStart"), first),
    iconButton("back", t("previousMove"), back),
    iconButton("forward", t("nextMove"), forward),
    iconButton("last", t("toEnd"), last),
  );
}

/**
 * The number of a game's `ply`th move as its players write it: shogi counts each side's, and chess pairs.
 * @type {(variant: Variant, ply: number, move: Move) => string}
 */
export function moveNumber(variant, ply, { side }) {
  if (variant.notation === "sfen") return String(ply);
  return `${Math.floor(ply / 2) + (side === "first" ? 1 : ply % 2)}${side === "first" ? "." : "…"}`;
}

/**
 * A move in a list. The arrow keys reach it, so the Tab key need not.
 * @type {(variant: Variant, ply: number, move: Move, onclick: () => unknown) => HTMLButtonElement}
 */
export function moveButton(variant, ply, move, onclick) {
  const attributes = { type: "button", class: `move ${move.side}`, tabindex: -1, "data-move": move.move, onclick };
  return h("button", attributes, h("span", "number", moveNumber(variant, ply, move)), " ", moveLabel(move));
}

/**
 * A scrolling box for move buttons.
 * @type {() => HTMLElement}
 */
export function moveBox() {
  const box = h("div", { class: "moves", role: "group", "aria-label": t("moves"), tabindex: 0 });
  new ResizeObserver(() => markCurrent(box, box.querySelector("[aria-current]") ?? undefined)).observe(box);
  return box;
}

/**
 * Marks `current` as the move on the board, and scrolls to it.
 * @type {(box: HTMLElement, current: Element | undefined) => void}
 */
export function markCurrent(box, current) {
  box.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
  requestAnimationFrame(() => {
    if (!current) return box.scrollTo(0, 0);
    const [outer, inner] = [box.getBoundingClientRect(), current.getBoundingClientRect()];
    // Only the box may scroll: `scrollIntoView` would also pull a phone's page away from the board.
    if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
  });
}
