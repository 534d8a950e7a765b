// Buttons, fields and dialogs.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

import { t } from "../texts/index.js";
import { h, set } from "./dom.js";
import { icon } from "./icons.js";
import { copy } from "./messages.js";

let serial = 0;

/** @type {() => string} */
export const uniqueId = () => `id-${++serial}`;

/**
 * A button with words, and perhaps an icon before them.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes & {icon?: IconName}} [options]
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, { icon: name, ...attributes } = {}) {
  const all = { type: "button", "data-id": label, onclick: () => onclick(), ...attributes };
  return h("button", all, name && icon(name), h("span", {}, label));
}

/**
 * A button whose action waits for the host. It ignores any click until the action's promise has settled.
 * @type {typeof button}
 */
export function patientButton(label, action, options) {
  const act = async () => {
    if (control.ariaBusy === "true") return;
    control.ariaBusy = "true";
    try {
      await action();
    } finally {
      control.ariaBusy = null;
    }
  };
  const control = button(label, act, options);
  return control;
}

/**
 * A button that shows only an icon.
 * @type {(name: IconName, label: string, onclick: () => unknown) => HTMLButtonElement}
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "plain", title: label, "aria-label": label, "data-id": label };
  return h("button", { ...attributes, onclick: () => onclick() }, icon(name));
}

/**
 * A link that looks like a button.
 * @type {(label: string, href: string, options?: Attributes & {icon?: IconName}) => HTMLAnchorElement}
 */
export function linkButton(label, href, { icon: name, class: kind = "", ...attributes } = {}) {
  const all = { href, class: `button ${kind}`, "data-id": label, ...attributes };
  return h("a", all, name && icon(name), h("span", {}, label));
}

/** @type {(label: string, control: HTMLElement) => HTMLLabelElement} */
export const field = (label, control) => h("label", "field", h("span", "caption", label), control);

/**
 * A drop-down list.
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} [onchange]
 * @returns {HTMLSelectElement}
 */
export function dropDown(options, chosen, onchange) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const list = h("select", {}, items);
  return set(list, { onchange: () => onchange?.(list.value) });
}

/**
 * A row of radio buttons drawn as one control.
 * @template {string} V
 * @param {string} legend
 * @param {[value: V, ...label: Child[]][]} options
 * @param {V} chosen
 * @param {(value: V) => unknown} onchange
 * @returns {HTMLFieldSetElement}
 */
export function choices(legend, options, chosen, onchange) {
  const name = uniqueId();
  const items = options.map(([value, ...label]) => {
    const radio = h("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      onchange: () => onchange(value),
    });
    return h("label", {}, radio, ...label);
  });
  return h("fieldset", "choices", h("legend", "caption", legend), h("div", {}, items));
}

/** @type {(label: string, checked: boolean, onchange: (on: boolean) => unknown) => HTMLLabelElement} */
export function toggle(label, checked, onchange) {
  const box = h("input", { type: "checkbox", role: "switch", checked });
  return h("label", "toggle", set(box, { onchange: () => onchange(box.checked) }), h("span", {}, label));
}

/**
 * A text to pass on, with a button that copies it.
 * @type {(label: string, value: string) => HTMLElement}
 */
export function copyField(label, value) {
  const input = h("input", { readonly: true, value });
  input.addEventListener("focus", () => input.select());
  const copier = iconButton("copy", `${t("copy")}: ${label}`, () => copy(input.value));
  return h("div", "row bottom", field(label, input), copier);
}

/**
 * Tabs over panes, one of which shows at a time.
 * @param {[label: string, pane: HTMLElement][]} panes
 * @param {(pane: HTMLElement) => void} onshow
 * @returns {{element: HTMLElement, show: (pane: HTMLElement) => void}}
 */
export function tabs(panes, onshow) {
  /** @param {HTMLElement} shown */
  const show = (shown) => {
    panes.forEach(([, pane], index) => {
      pane.hidden = pane !== shown;
      set(buttons[index], { "aria-selected": pane === shown, tabindex: pane === shown ? 0 : -1 });
    });
    onshow(shown);
  };
  const buttons = panes.map(([label, pane], index) => {
    set(pane, { id: uniqueId(), role: "tabpanel", "aria-label": label, tabindex: 0 });
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = buttons.at((index + step) % buttons.length);
      next?.focus();
      next?.click();
    };
    // A click leaves the focus where it was, so that the arrow keys go on stepping through the game.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    return button(label, () => show(pane), { role: "tab", "aria-controls": pane.id, onkeydown, onmousedown });
  });
  return { element: h("div", "tabs", h("div", { role: "tablist" }, buttons), ...panes.map(([, pane]) => pane)), show };
}

/**
 * Opens a modal dialog, which removes itself when it closes.
 * @param {string} title
 * @param {Child[]} content
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...content) {
  const heading = h("h2", { id: uniqueId() }, title);
  const closer = iconButton("close", t("close"), () => dialog.close());
  const body = h("div", "stack", h("div", "row spread", heading, closer), ...content);
  const dialog = h("dialog", { "aria-labelledby": heading.id }, body, h("div", { class: "toasts", role: "status" }));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before doing what cannot be undone.
 * @param {string} question
 * @param {string} verb
 * @param {() => unknown} action
 */
export function confirmThen(question, verb, action) {
  const agree = () => {
    dialog.close();
    return action();
  };
  const buttons = [button(t("cancel"), () => dialog.close()), button(verb, agree, { class: "primary" })];
  const dialog = openDialog(question, h("div", "row end", buttons));
}

/**
 * A button that asks for files.
 * @type {(label: string, onfiles: (files: File[]) => unknown, multiple?: boolean) => HTMLElement}
 */
export function fileButton(label, onfiles, multiple = false) {
  const input = h("input", { type: "file", multiple, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) onfiles(files);
  });
  const opener = button(label, () => input.click(), { icon: "open" });
  return h("div", "row", opener, input);
}
