// A double click acts once. Its second half would land on whatever the first half has put under the pointer:
// the same button, its successor, a dialog's backdrop or another screen.

/** @type {(target: EventTarget | null) => boolean} */
function actsOnce(target) {
  if (!(target instanceof Element)) return false;
  return target.closest("button, a[href]") !== null && target.closest("[data-repeats], [data-place]") === null;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * From now on, a button or link ignores the rest of a run of clicks, and an Enter key that is held down.
 * One that is meant to be pressed in quick succession has the attribute `data-repeats`, or lies in what has it.
 */
export function guardAgainstDoubleClicks() {
  let spent = false;
  /** @param {MouseEvent} event */
  const onmouse = (event) => {
    if (event.detail > 1 && spent) swallow(event);
    else spent = actsOnce(event.target);
  };
  addEventListener("mousedown", onmouse, { capture: true });
  addEventListener("click", onmouse, { capture: true });
  /** @param {KeyboardEvent} event */
  const onkey = (event) => event.repeat && event.key === "Enter" && actsOnce(event.target) && swallow(event);
  addEventListener("keydown", onkey, { capture: true });
}
