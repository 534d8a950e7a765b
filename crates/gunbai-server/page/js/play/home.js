// The first screen: a board that is ready to play on, and the terms of the game.

/** @import { Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { Board } from "../board/board.js";
import { dueDrills } from "../coach/due.js";
import { Refused, address, call, fetchChosenVariant, fetchMenu, fetchView, newestOnly } from "../net/api.js";
import { go } from "../router.js";
import { t } from "../texts/index.js";
import { explain, gameName } from "../texts/phrases.js";
import { button, patientButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { gamePicker } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";
import { table } from "../ui/table.js";
import { enterGame } from "./game.js";
import { ratingCard } from "./rating.js";
import { Terms } from "./terms.js";
import { unfinishedGames } from "./unfinished.js";
import { variantFiles } from "./variant-files.js";

/** @type {(variant: Variant) => HTMLElement} */
function invitationToLearn(variant) {
  const words = h(
    "span",
    {},
    h("strong", {}, t("newTo", { game: gameName(variant) })),
    h("span", "muted", t("learnInvitation")),
  );
  return h(
    "a",
    { class: "card invitation", href: address`#/learn/${variant.id}` },
    icon("book"),
    words,
    icon("forward"),
  );
}

/** @type {Screen} */
export async function homeScreen({ query, signal }) {
  const [menu, { tables }, drills] = await Promise.all([fetchMenu(), call("tables", {}), dueDrills()]);
  const variant = await fetchChosenVariant(menu, query.get("variant"));
  const rating = await call("rating", { variant: variant.id });
  const newest = newestOnly(signal);
  const fault = h("p", { class: "fault", role: "alert" });

  /** @param {string} [move] A move made on the board starts the game too. */
  const start = async (move) => {
    const { token } = await call("newTable", terms.request());
    enterGame(token, move);
  };
  /** @param {string} move */
  const startWith = (move) =>
    fetchView(variant, terms.position, move)
      .then(() => start(move))
      .catch((error) => board.refuse(error.fault));
  const preview = async () => {
    try {
      const view = await newest(fetchView(variant, terms.position));
      board.turnTo(terms.bottom);
      board.show(view, terms.movers);
      fill(fault);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(
        fault,
        Object.values(explain(error.fault)).join(" "),
        error.isPassing ? [" ", button(t("tryAgain"), preview)] : [],
      );
    }
  };
  /** @type {Board} */
  const board = new Board(variant, startWith, signal);
  const terms = new Terms(menu, variant, rating, query.get("position") ?? "", preview);
  await preview();

  const picker = gamePicker(menu, variant.id, (id) => go(address`#/?variant=${id}`));
  const above = h("div", "stack", h("h1", {}, t("newGame")), picker);
  const prompts = [fault, patientButton(t("start"), start, { class: "primary large" })];
  const form = h("section", "card stack", terms.element, prompts);
  const panel = h(
    "div",
    "stack",
    form,
    drills,
    rating.games === 0 && invitationToLearn(variant),
    unfinishedGames(menu, tables),
    ratingCard(variant, rating),
    ...variantFiles(menu),
  );
  return table("home", board.surface, { above, panel, prompts });
}
