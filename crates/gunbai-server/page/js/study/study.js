// The study: a board, a tree of moves, and the tools around them.

/** @import { Menu } from "../net/types.js" */
/** @import { Screen, Visit } from "../router.js" */
/** @import { Draft } from "./drafts.js" */

import { SIDES } from "../board/pieces.js";
import { explorerPane } from "../library/explorer.js";
import { address, fetchChosenVariant, fetchMenu, fetchVariant, get, post } from "../net/api.js";
import { prefer } from "../preferences.js";
import { go } from "../router.js";
import { t } from "../texts/index.js";
import { gameName, sideName } from "../texts/phrases.js";
import { button, iconButton, tabs } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { boardTools, shortcuts, stepper, table } from "../ui/table.js";
import { Analysis } from "./analysis.js";
import { Desk } from "./desk.js";
import { LEAVING, findDraft, keepDraft } from "./drafts.js";
import { openExport } from "./export.js";
import { moveTree } from "./move-tree.js";
import { notesPane, openDetails } from "./notes.js";
import { askForRecord } from "./open.js";
import { Review } from "./review.js";
import { solverPane } from "./solver.js";

/**
 * What the address asks for: a game of the library, a position, or a study in progress.
 * @type {(menu: Menu, visit: Visit) => Promise<[string, Draft]>}
 */
async function draftFor(menu, { path, query }) {
  const known = findDraft(path[0]);
  if (known && query.size === 0) return known;
  const bottom = SIDES.find((side) => side === query.get("side"));
  const game = query.get("game");
  /** @type {Draft} */
  let draft;
  if (game) {
    draft = { tree: await get(address`/page/library/${game}`), game: Number(game), bottom };
  } else {
    const { id } = await fetchChosenVariant(menu, query.get("variant"));
    const tree = await post("/page/line", { variant: id, position: query.get("position") || "startpos" });
    draft = { tree, at: tree.nodes.length - 1, bottom };
  }
  return [keepDraft(draft), draft];
}

/** @type {(desk: Desk, menu: Menu) => HTMLElement} */
function heading(desk, menu) {
  const { variant, tree, board } = desk;
  const title = h("h1");
  const name = () => {
    const { players } = tree.about;
    fill(
      title,
      players.some(Boolean)
        ? SIDES.map((side, index) => players[index] || sideName(variant, side)).join(" – ")
        : gameName(variant),
    );
  };
  name();
  desk.on("tree", name);
  const save = async () => {
    desk.game = (await post("/page/library", { tree: tree.toRequest(), id: desk.game })).id;
    toast(t("savedInLibrary"));
  };
  /** @param {string} screen */
  const take = (screen) => go(screen + address`?variant=${variant.id}&position=${board.view?.position ?? ""}`);
  const tools = [
    button(t("open"), () => askForRecord(menu, ""), { icon: "open" }),
    button(t("export"), () => openExport(desk), { icon: "download" }),
    button(t("save"), save, { icon: "shelf", title: t("saveInLibrary") }),
    button(t("editor"), () => take("#/editor"), { icon: "grid" }),
    button(t("playFromHere"), () => take("#/"), { icon: "play" }),
  ];
  return h(
    "div",
    "heading",
    h(
      "div",
      "row spread",
      title,
      iconButton("edit", t("details"), () => openDetails(desk)),
    ),
    h("div", "actions", tools),
  );
}

/** @type {Screen} */
export async function studyScreen(visit) {
  const { query, signal } = visit;
  const menu = await fetchMenu();
  const [id, draft] = await draftFor(menu, visit);
  const desk = new Desk(await fetchVariant(draft.tree.variant), draft, signal);
  if (signal.aborted) return h("div");
  history.replaceState(null, "", address`#/study/${id}`);
  prefer("variant", desk.variant.id);
  const keep = () => keepDraft(desk.draft(), id);
  signal.addEventListener("abort", keep);
  for (const event of LEAVING) addEventListener(event, keep, { signal, capture: true });

  const analysis = new Analysis(desk, menu.engines);
  const review = new Review(desk);
  const [notes, explorer] = [notesPane(desk), explorerPane(desk)];
  /** @type {[string, HTMLElement][]} */
  const panes = [
    [t("comment"), notes],
    [t("review"), review.element],
    [t("explorer"), explorer.element],
    [t("mate"), solverPane(desk)],
  ];
  const lower = tabs(panes, explorer.refresh);
  const bar = h(
    "div",
    "bar",
    stepper((plies) => desk.step(plies), signal),
    boardTools(desk.board, signal),
  );
  const panel = h(
    "div",
    "card",
    analysis.bar,
    heading(desk, menu),
    analysis.element,
    moveTree(desk),
    bar,
    lower.element,
  );
  shortcuts({ ArrowUp: () => desk.switchLine(-1), ArrowDown: () => desk.switchLine(1) }, signal);
  desk.on("exercise", () => panel.classList.toggle("exercise", desk.exercise !== null));

  await desk.goTo(desk.node);
  lower.show(query.has("review") || desk.accuracy ? review.element : notes);
  if (query.has("review")) review.run();
  return table("study", desk.board.surface, { panel });
}
