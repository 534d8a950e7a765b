// What the user can do in a game: the standing buttons, and whatever asks for an answer now.

/** @import { GameState, TableRequest, Variant } from "../net/types.js" */
/** @import { Leaf } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */

import { address, session } from "../net/api.js";
import { prefer, preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { explain, resultName } from "../texts/phrases.js";
import { button, confirmThen, linkButton, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { explainDoubt } from "./doubt.js";
import { invitation, nameForm } from "./invitation.js";
import { isByLink, ownSide, playerName } from "./players.js";

/** @typedef {(message: TableRequest) => void} Send */

/** @typedef {"hint" | "takeback" | "draw" | "resign" | "declare" | "impasse" | "rematch" | "pause" | "resume"} Request */

export class Actions {
  #variant;
  #state;
  #send;

  /**
   * @param {Variant} variant
   * @param {GameState} state
   * @param {Send} send
   */
  constructor(variant, state, send) {
    this.#variant = variant;
    this.#state = state;
    this.#send = send;
  }

  /** @returns {Leaf[]} The buttons that are there throughout the game. */
  standing() {
    const { view, you, can, waiting, halt } = this.#state;
    if (can.includes("pause")) return [this.#button("pause", "pause")];
    if (can.includes("resume") && halt === "paused") return [this.#button("resume", "play")];
    if (view.result || waiting || you.length === 0) return [];
    return [
      !isByLink(this.#state) && this.#button("hint", "hint"),
      this.#button("takeback", "undo"),
      this.#button("draw", "draw", you.length === 2 ? t("drawQuestion") : undefined),
      this.#button("resign", "flag", t("resignQuestion")),
    ];
  }

  /** @returns {Leaf} What the user should see before anything else. */
  prompt() {
    const { view, waiting, links } = this.#state;
    if (waiting) return links && invitation(links, false);
    return this.#offer() ?? this.#doubt() ?? this.#failure() ?? (view.result && this.#afterwards());
  }

  /** @returns {Leaf[]} The rare endings, as far as the position allows them. */
  claims() {
    const { view, can } = this.#state;
    const [declaration, impasse] = [view.declaration, view.impasse].map(
      (result) => result && `${resultName(this.#variant, result)}?`,
    );
    return [
      declaration && can.includes("declare") && this.#button("declare", "crown", declaration),
      impasse && can.includes("impasse") && this.#button("impasse", "draw", impasse),
    ];
  }

  /** @returns {Leaf[]} The buttons for playing with others. */
  company() {
    const { view, you, links } = this.#state;
    if (view.result) return [];
    const byLink = isByLink(this.#state);
    const invite = () => links && openDialog(t("links"), invitation(links, true));
    return [
      byLink && you.length > 0 && button(t("yourName"), () => this.#rename(), { icon: "person", class: "plain" }),
      links && (byLink || session.shared) && button(t("links"), invite, { icon: "link", class: "plain" }),
    ];
  }

  /** @type {(type: Request, picture: IconName, question?: string) => HTMLElement} */
  #button(type, picture, question) {
    const { can, offer, conditions } = this.#state;
    const act = () => this.#send({ type });
    const disabled = !can.includes(type) || offer?.what === type;
    const unrates = (type === "hint" || type === "takeback") && conditions.stake && "rated" in conditions.stake;
    const options = { icon: picture, disabled, title: unrates ? t("wouldUnrate") : null };
    return button(t(type), question ? () => confirmThen(question, t(type), act) : act, options);
  }

  #rename() {
    const form = nameForm(t("save"), preferences.name, (name) => {
      prefer("name", name);
      this.#send({ type: "name", name });
      dialog.close();
    });
    const dialog = openDialog(t("yourName"), form);
    form.querySelector("input")?.focus();
  }

  /** @returns {HTMLElement | null} */
  #offer() {
    const { offer, you, view } = this.#state;
    if (!offer || you.length === 0) return null;
    const decline = () => this.#send({ type: "decline" });
    if (you.includes(offer.by)) return h("div", "offer", h("p", {}, t("offerSent")), button(t("withdraw"), decline));
    const text = t(`offer-${offer.what}`, { name: playerName(this.#variant, this.#state, offer.by) });
    const count = offer.what === "impasse" && view.impasse && ` · ${resultName(this.#variant, view.impasse)}`;
    const accept = button(t("accept"), () => this.#send({ type: offer.what }), { class: "primary" });
    return h("div", "offer", h("p", {}, h("strong", {}, text), count), accept, button(t("decline"), decline));
  }

  /** @returns {HTMLElement | null} */
  #doubt() {
    const { doubt, can } = this.#state;
    if (!doubt || !can.includes("resume")) return null;
    return h(
      "div",
      "offer doubt",
      h("p", {}, explainDoubt(this.#variant, doubt).text),
      button(t("takeItBack"), () => this.#send({ type: "takeback" }), { class: "primary" }),
      button(t("keepMove"), () => this.#send({ type: "resume" })),
    );
  }

  /** @returns {HTMLElement | null} */
  #failure() {
    const { failure } = this.#state;
    if (!failure) return null;
    const { headline, detail } = explain(failure);
    const again = button(t("tryAgain"), () => this.#send({ type: "resume" }), { class: "primary" });
    return h("div", "offer failure", h("p", { class: "small", role: "alert" }, detail || headline), again);
  }

  /** @returns {HTMLElement} */
  #afterwards() {
    const { can, id, links } = this.#state;
    const review = address`#/study?game=${id ?? ""}&review=1&side=${ownSide(this.#state)}`;
    return h(
      "div",
      "row wrap even afterwards",
      session.owner && id !== null && linkButton(t("reviewGame"), review, { class: "primary", icon: "graph" }),
      can.includes("rematch") && this.#button("rematch", "again"),
      can.includes("takeback") && this.#button("takeback", "undo"),
      // Only the one who set the game up has it in a library.
      !links && button(t("saveRecord"), () => this.#send({ type: "record" }), { icon: "download" }),
      session.owner && linkButton(t("newGame"), address`#/?variant=${this.#variant.id}`, { icon: "plus" }),
    );
  }
}
