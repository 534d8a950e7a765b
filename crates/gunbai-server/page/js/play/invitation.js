// The two ends of a game by link: the links to pass on, and the form by which the friend takes the seat.

/** @import { GameState } from "../net/types.js" */
/** @import { Send } from "./actions.js" */

import { address, session } from "../net/api.js";
import { prefer, preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { copyField, field } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {(links: NonNullable<GameState["links"]>, all: boolean) => HTMLElement} */
export function invitation({ friend, spectator }, all) {
  const link = (/** @type {string} */ token) => session.origin + address`/#/game/${token}`;
  return h(
    "div",
    "stack",
    friend && copyField(t("friendLink"), link(friend)),
    all && copyField(t("spectatorLink"), link(spectator)),
    !session.shared && h("p", "muted small", t("localOnly"), " ", h("code", {}, "gunbai serve --host 0.0.0.0")),
  );
}

/**
 * Asks for the user's name, which may stay blank.
 * @type {(verb: string, suggested: string, accept: (name: string) => unknown) => HTMLElement}
 */
export function nameForm(verb, suggested, accept) {
  const input = h("input", { value: suggested, maxlength: 40, placeholder: t("yourName") });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    accept(input.value.trim());
  };
  return h("form", { class: "row bottom", onsubmit }, field(t("yourName"), input), h("button", "primary", verb));
}

/** @type {(state: GameState, send: Send) => HTMLElement} */
export function joinForm({ players }, send) {
  // A browser that knows the name of the one who invites is that player's own.
  const isHosts = players.some(({ name }) => name !== "" && name === preferences.name);
  return nameForm(t("join"), isHosts ? "" : preferences.name, (name) => {
    if (name && !isHosts) prefer("name", name);
    send({ type: "join", name });
  });
}
