// The games in progress.

/** @import { ListedTable, Menu } from "../net/types.js" */

import { address, call } from "../net/api.js";
import { refresh } from "../router.js";
import { t } from "../texts/index.js";
import { gameName, handicapName } from "../texts/phrases.js";
import { confirmThen, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateText } from "./dates.js";
import { localName } from "./players.js";

/** @type {(menu: Menu, table: ListedTable) => HTMLElement} */
function unfinishedGame(menu, { token, game, handicap, started, forfeits }) {
  const title = gameName(menu.variants.find(({ id }) => id === game.variant) ?? { title: game.variant });
  const details = [
    game.players.filter(Boolean).map(localName).join(" – "),
    handicap && handicapName(handicap),
    t("moveCount", { n: game.plies }),
  ];
  const heading = h("span", "row spread", h("strong", {}, title), h("span", "muted small", dateText(started, true)));
  const discard = async () => {
    await call("removeTable", { token }).catch((error) => {
      // Another tab has been quicker.
      if (error.fault?.code !== "not-found") throw error;
    });
    await refresh();
  };
  return h(
    "li",
    {},
    h("a", { href: address`#/game/${token}` }, heading, h("span", "muted small", details.filter(Boolean).join(" · "))),
    iconButton("bin", t("discard"), () =>
      confirmThen(t(forfeits ? "forfeitQuestion" : "discardQuestion"), t("discard"), discard),
    ),
  );
}

/** @type {(menu: Menu, tables: ListedTable[]) => HTMLElement | false} */
export function unfinishedGames(menu, tables) {
  const items = tables.map((table) => unfinishedGame(menu, table));
  return items.length > 0 && h("section", "card", h("h2", "caption", t("unfinished")), h("ul", "unfinished", items));
}
