// The study: a board, a tree of moves, and the tools around them.

/** @import { Menu } from "../net/types.js" */
/** @import { Screen, Visit } from "../router.js" */
/** @import { Draft } from "./drafts.js" */

import { SIDES } from "../board/pieces.js";
import { explorerPane } from "../library/explorer.js";
import { address, call, fetchChosenVariant, fetchMenu, fetchVariant, session } from "../net/api.js";
import { prefer } from "../preferences.js";
import { byInvitation, go, notice } from "../router.js";
import { t } from "../texts/index.js";
import { gameName, sideName } from "../texts/phrases.js";
import { button, iconButton, patientButton, tabs } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { boardTools, shortcuts, stepper, table } from "../ui/table.js";
import { Analysis } from "./analysis.js";
import { openDetails, titleOf } from "./details.js";
import { findChanges, findDraft } from "./drafts.js";
import { openExport } from "./export.js";
import { Keeper } from "./keeper.js";
import { moveTree } from "./move-tree.js";
import { notesPane } from "./notes.js";
import { askForRecord } from "./open.js";
import { unpack } from "./packing.js";
import { Review } from "./review.js";
import { situation } from "./situation.js";
import { solverPane } from "./solver.js";
import { StudyState } from "./state.js";

/**
 * The game of the library or the position that the address asks for, and the id that its draft has already.
 * @type {(menu: Menu | null, query: URLSearchParams) => Promise<[string | undefined, Draft]>}
 */
async function draftFor(menu, query) {
  const bottom = SIDES.find((side) => side === query.get("side"));
  const game = Number(query.get("game"));
  if (game) {
    const tree = await call("game", { id: game });
    return findChanges(tree.kept) ?? [undefined, { tree, bottom }];
  }
  const named = query.get("variant");
  const { id } = await (menu ? fetchChosenVariant(menu, named) : fetchVariant(named || "shogi"));
  const tree = await call("line", { variant: id, position: query.get("position") || "startpos" });
  return [undefined, { tree, at: tree.nodes.length - 1, bottom }];
}

/** @type {(study: StudyState, keeper: Keeper, menu: Menu | null) => HTMLElement} */
function heading(study, keeper, menu) {
  const { variant, tree, board, file } = study;
  const title = h("h1");
  const name = () => {
    const { players, headers } = tree.about;
    const named = players.some(Boolean) ? SIDES.map((side, index) => players[index] || sideName(variant, side)) : [];
    fill(title, titleOf({ players: named, headers }) || file || gameName(variant));
  };
  name();
  study.on("details", name);
  /** @param {string} screen */
  const take = (screen) => go(screen + address`?variant=${variant.id}&position=${board.view?.position ?? ""}`);
  const tools = [
    menu && button(t("open"), () => askForRecord(menu, ""), { icon: "open" }),
    button(t("export"), () => openExport(study), { icon: "download" }),
    menu && patientButton(t("save"), () => keeper.save(), { icon: "shelf", title: t("saveInLibrary") }),
    menu && button(t("editor"), () => take("#/editor"), { icon: "grid" }),
    menu && button(t("playFromHere"), () => take("#/"), { icon: "play" }),
  ];
  return h(
    "div",
    "heading",
    h(
      "div",
      "row spread",
      title,
      keeper.mark,
      keeper.discarder,
      iconButton("edit", t("details"), () => openDetails(study)),
    ),
    h("div", "actions", tools),
  );
}

/**
 * Shows a draft under an address of its own. A guest has no menu, and gets neither the engine nor the library.
 * @type {(menu: Menu | null, draft: Draft, visit: Visit, known?: string) => Promise<HTMLElement>}
 */
async function show(menu, draft, { query, signal }, known) {
  const study = new StudyState(await fetchVariant(draft.tree.variant), draft, signal);
  if (signal.aborted) return h("div");
  const keeper = new Keeper(study, draft, known);
  prefer("variant", study.variant.id);

  const analysis = menu && new Analysis(study, menu.engines);
  const review = menu && new Review(study, keeper);
  const explorer = menu && explorerPane(study);
  const notes = notesPane(study);
  /** @type {[string, HTMLElement][]} */
  const panes = [[t("comment"), notes]];
  if (review && explorer)
    panes.push([t("review"), review.element], [t("explorer"), explorer.element], [t("mate"), solverPane(study)]);
  const lower = tabs(panes, () => explorer?.refresh());
  const bar = h(
    "div",
    "bar",
    stepper((plies) => study.step(plies), signal),
    boardTools(study.board, signal),
  );
  const standing = situation(study, menu !== null);
  const panel = h(
    "div",
    "card",
    analysis?.bar,
    heading(study, keeper, menu),
    analysis?.element,
    moveTree(study),
    standing,
    bar,
    lower.element,
  );
  shortcuts({ ArrowUp: () => study.switchLine(-1), ArrowDown: () => study.switchLine(1) }, signal);
  study.on("exercise", () =>
    study.board.surface.element.closest(".table")?.classList.toggle("exercise", !!study.exercise),
  );

  const line = [study.tree.root, ...study.tree.mainLine()];
  await study.goTo((query.has("ply") && line[Number(query.get("ply"))]) || study.node);
  lower.show(review && (query.has("review") || line.some((node) => node.review)) ? review.element : notes);
  if (query.has("review") && !review?.isWhole) review?.run();
  return table("study", study.board.surface, {
    panel,
    prompts: [bar, standing, keeper.mark, ...(review ? [review.caption, review.retry.element] : [])],
  });
}

/** @type {() => Promise<Menu | null>} */
const ownMenu = async () => (session.owner ? fetchMenu() : null);

/** @type {Screen} */
export async function studyScreen(visit) {
  const { path, query } = visit;
  const menu = await ownMenu();
  const known = query.size === 0 && findDraft(path[0]);
  if (known) return show(menu, known[1], visit, known[0]);
  if (!menu && !query.has("position")) return byInvitation();
  const [id, draft] = await draftFor(menu, query);
  return show(menu, draft, visit, id);
}

/**
 * The study that a link holds.
 * @type {Screen}
 */
export async function linkScreen(visit) {
  const { path, query } = visit;
  const record = await unpack(path[0] ?? "");
  if (typeof record === "string") return notice(t("unreadableLink"), t(`link-${record}`));
  const [menu, { trees }] = await Promise.all([ownMenu(), call("openRecord", {}, record)]);
  const bottom = SIDES.find((side) => side === query.get("side"));
  return show(menu, { tree: trees[0], at: Number(query.get("at")), bottom }, visit);
}
