// Builds elements. Strings always become text nodes, so nothing that a user wrote is read as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Sets attributes. A function is a listener (`onclick`), a name such as `--x` is a style variable,
 * and `false` or a missing value removes the attribute, except that ARIA states are spelt out.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (value == null) element.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children, skipping the absent ones.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child != null && child !== false) fragment.append(typeof child === "number" ? String(child) : child);
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * Like `fill`, but a focused control hands the focus to its successor: the one with the same `data-id`,
 * or else the first. Without this, each redraw would throw a keyboard user back to the top of the page.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, ...children);
  if (!(focused instanceof HTMLElement)) return;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button:enabled, a[href]")]);
  const successor = controls.find((control) => control.dataset.id === focused.dataset.id) ?? controls[0];
  successor?.focus({ preventScroll: true });
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | string} attributes A string is the class.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  return fill(set(document.createElement(tag), all), ...children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Whether a key press belongs to a field or a dialog rather than to the page's shortcuts.
 * @param {Event} event
 * @returns {boolean}
 */
export function isTyping(event) {
  return event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null;
}
