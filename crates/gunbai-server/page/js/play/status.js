// What is happening in a game, and what the user can do about it.

/** @import { GameState, TableRequest, Variant } from "../net/types.js" */
/** @import { IconName } from "../ui/icons.js" */

import { SIDES } from "../board/pieces.js";
import { address, session } from "../net/api.js";
import { prefer, preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { reasonName, resultName, sideName, winnerName } from "../texts/phrases.js";
import { button, confirmThen, copyField, field, linkButton, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { playerName } from "./seat.js";

/** @typedef {(message: TableRequest) => void} Send */

/** @type {(state: GameState) => boolean} */
const byLink = ({ players }) => players.some(({ kind }) => kind === "friend");

/**
 * The state of the game in a few words, and a line below them.
 * @type {(variant: Variant, state: GameState) => [string, string]}
 */
export function headline(variant, state) {
  const { view, you, waiting, players } = state;
  const { result, turn } = view;
  if (result && result.winner && you.length === 1)
    return [t(result.winner === you[0] ? "youWin" : "youLose"), resultName(variant, result)];
  if (result) return [winnerName(variant, result), reasonName(result)];
  if (waiting) return [t("waitingForFriend"), ""];
  const check = view.check.length > 0 ? t("inCheck") : "";
  if (you.length === 1 && you[0] === turn) return [t("yourMove"), check];
  if (players[SIDES.indexOf(turn)].kind === "engine")
    return [t("thinking", { name: playerName(variant, state, turn) }), check];
  return [t("toMove", { side: sideName(variant, turn) }), check];
}

/** @type {(links: NonNullable<GameState["links"]>, all: boolean) => HTMLElement} */
function invitation({ friend, spectator }, all) {
  const link = (/** @type {string} */ token) => session.origin + address`/#/game/${token}`;
  return h(
    "div",
    "stack",
    friend && copyField(t("friendLink"), link(friend)),
    all && copyField(t("spectatorLink"), link(spectator)),
    !session.shared && h("p", "muted small", t("localOnly"), " ", h("code", {}, "gunbai serve --host 0.0.0.0")),
  );
}

/** @type {(send: Send) => void} */
function askName(send) {
  const input = h("input", { value: preferences.name, maxlength: 40, required: true, autofocus: true });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    prefer("name", input.value.trim());
    send({ type: "name", name: preferences.name });
    dialog.close();
  };
  const dialog = openDialog(
    t("yourName"),
    h("form", { class: "row bottom", onsubmit }, field(t("name"), input), h("button", "primary", t("save"))),
  );
}

/** @type {(variant: Variant, state: GameState, send: Send) => HTMLElement | null} */
function offerBox(variant, state, send) {
  const { offer, you, view } = state;
  if (!offer || you.length === 0) return null;
  const decline = () => send({ type: "decline" });
  const text = t(`offer-${offer.what}`, { name: playerName(variant, state, offer.by) });
  if (you.includes(offer.by)) return h("div", "offer row spread", t("offerSent"), button(t("withdraw"), decline));
  const accept = button(t("accept"), () => send({ type: offer.what }), { class: "primary" });
  const count = offer.what === "impasse" && view.impasse && h("p", "muted", resultName(variant, view.impasse));
  return h("div", "offer stack", h("strong", {}, text), count, h("div", "row", accept, button(t("decline"), decline)));
}

/**
 * The offer, the invitation and the buttons that fit the state.
 * @type {(variant: Variant, state: GameState, send: Send) => (HTMLElement | null | undefined | false)[]}
 */
export function controls(variant, state, send) {
  const { can, view, links, id, you, offer } = state;
  const { result, declaration, impasse } = view;
  /** @type {(type: "hint" | "takeback" | "draw" | "resign" | "declare" | "impasse" | "rematch", picture: IconName, question?: string) => HTMLElement} */
  const action = (type, picture, question) => {
    const act = () => send({ type });
    const disabled = !can.includes(type) || offer?.what === type;
    return button(t(type), question ? () => confirmThen(question, t(type), act) : act, { icon: picture, disabled });
  };
  const drawQuestion = you.length === 2 ? t("drawQuestion") : undefined;
  const playing = !result &&
    you.length > 0 &&
    !state.waiting && [
      !byLink(state) && action("hint", "hint"),
      action("takeback", "undo"),
      action("draw", "draw", drawQuestion),
      action("resign", "flag", t("resignQuestion")),
    ];
  const rare = [
    result &&
      session.owner &&
      id !== null &&
      linkButton(t("reviewGame"), address`#/study?game=${id}&review=1&side=${you[0] ?? "first"}`, {
        class: "primary",
        icon: "graph",
      }),
    can.includes("rematch") && action("rematch", "again"),
    result && can.includes("takeback") && action("takeback", "undo"),
    result && session.owner && linkButton(t("newGame"), address`#/?variant=${variant.id}`, { icon: "plus" }),
    declaration && can.includes("declare") && action("declare", "crown", `${resultName(variant, declaration)}?`),
    impasse && can.includes("impasse") && action("impasse", "draw", `${resultName(variant, impasse)}?`),
    !result &&
      byLink(state) &&
      you.length > 0 &&
      button(t("yourName"), () => askName(send), { icon: "person", class: "plain" }),
    !result &&
      links &&
      (byLink(state) || session.shared) &&
      button(t("links"), () => openDialog(t("links"), invitation(links, true)), { icon: "link", class: "plain" }),
  ];
  return [
    state.waiting && links && invitation(links, false),
    offerBox(variant, state, send),
    playing && h("div", "actions", playing),
    h("div", "row wrap even", rare),
  ];
}
