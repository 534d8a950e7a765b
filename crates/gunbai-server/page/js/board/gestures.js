// Turns mouse, touch and keyboard into a few gestures on places.

/** @import { Surface } from "./surface.js" */

import { set } from "../ui/dom.js";

/**
 * @typedef {object} Gestures
 * @property {(place: string) => void} tap A click, a touch, Enter or Space.
 * @property {(place: string) => boolean} lift A drag begins, if this allows it.
 * @property {(from: string, to: string | undefined) => void} drop
 * @property {() => void} cancel Escape.
 * @property {(place: string | undefined) => void} [point] The mouse or the focus is here.
 * @property {(from: string, to: string) => void} [sketch] A drag with the right button.
 */

const DRAG_PIXELS = 5;

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(target: EventTarget | null) => string | undefined} */
function placeOf(target) {
  return target instanceof Element
    ? (target.closest("[data-place]")?.getAttribute("data-place") ?? undefined)
    : undefined;
}

/** @type {(event: PointerEvent) => string | undefined} */
const placeUnder = ({ clientX, clientY }) => placeOf(document.elementFromPoint(clientX, clientY));

/**
 * Follows one press of the pointer until it ends.
 * @param {Surface} surface
 * @param {Gestures} gestures
 * @param {PointerEvent} press
 * @param {string} from
 * @param {() => void} ondragged
 */
function follow(surface, gestures, press, from, ondragged) {
  const ended = new AbortController();
  /** @type {HTMLElement | null | undefined} Undefined until the pointer has moved, and null if nothing lifts. */
  let carried;
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== press.pointerId || press.button !== 0) return;
    if (carried === undefined && Math.hypot(event.x - press.x, event.y - press.y) > DRAG_PIXELS) {
      const picture = gestures.lift(from) && surface.places.get(from)?.firstElementChild?.cloneNode();
      carried = picture instanceof HTMLElement ? set(picture, { class: "carried" }) : null;
      if (carried) surface.element.append(carried);
      surface.highlight("lifted", carried ? [from] : []);
    }
    if (!carried) return;
    set(carried, { "--x": `${event.x}px`, "--y": `${event.y}px` });
    surface.highlight("under", [placeUnder(event) ?? from]);
  };
  /** @param {PointerEvent} event */
  const end = (event) => {
    if (event.pointerId !== press.pointerId) return;
    ended.abort();
    const to = event.type === "pointerup" ? placeUnder(event) : from;
    if (press.button === 2 && to) gestures.sketch?.(from, to);
    if (!carried) return;
    carried.remove();
    for (const name of ["lifted", "under"]) surface.highlight(name, []);
    ondragged();
    gestures.drop(from, to);
  };
  addEventListener("pointermove", move, { signal: ended.signal });
  addEventListener("pointerup", end, { signal: ended.signal });
  addEventListener("pointercancel", end, { signal: ended.signal });
}

/**
 * Moves the focus to the next square in a direction, over any missing ones.
 * @type {(surface: Surface, square: string, step: [number, number]) => void}
 */
function stepFocus(surface, square, [right, down]) {
  const start = surface.centre(square);
  const distance = (/** @type {string} */ other) => {
    const { x, y } = surface.centre(other);
    const inLine = right === 0 ? x === start.x : y === start.y;
    return inLine ? (x - start.x) * right + (y - start.y) * down : 0;
  };
  const ahead = [...surface.points.keys()].filter((other) => distance(other) > 0);
  surface.places.get(ahead.sort((a, b) => distance(a) - distance(b))[0])?.focus();
}

/** @type {(surface: Surface, gestures: Gestures, event: KeyboardEvent) => void} */
function pressKey(surface, gestures, event) {
  const place = placeOf(event.target);
  const step = STEPS[event.key];
  if (event.key === "Escape") return gestures.cancel();
  if (!place || !surface.points.has(place) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (step) stepFocus(surface, place, step);
  else if (event.key === "Enter" || event.key === " ") gestures.tap(place);
  else return;
  event.preventDefault();
}

/**
 * Reports the gestures made on `surface`.
 * @param {Surface} surface
 * @param {Gestures} gestures
 */
export function listen(surface, gestures) {
  const { element, grid } = surface;
  let dragged = false;
  element.addEventListener("pointerdown", (event) => {
    const place = placeOf(event.target);
    dragged = false;
    if (place && event.isPrimary) follow(surface, gestures, event, place, () => (dragged = true));
  });
  // The mouse leaves the focus off the board, so that the arrow keys go on stepping through the game.
  element.addEventListener("mousedown", (event) => {
    if (!placeOf(event.target)) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  element.addEventListener("click", (event) => {
    const place = placeOf(event.target);
    if (place && !(dragged && event.detail > 0)) gestures.tap(place);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("keydown", (event) => pressKey(surface, gestures, event));
  element.addEventListener("pointerover", (event) => gestures.point?.(placeOf(event.target)));
  element.addEventListener("pointerleave", () => gestures.point?.(undefined));
  element.addEventListener("focusin", (event) => gestures.point?.(placeOf(event.target)));
  grid.addEventListener("focusin", ({ target }) => {
    grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    if (target instanceof HTMLElement) target.tabIndex = 0;
  });
}
