// The user's own problem sets: making one from any records, solving it, and passing it on.
// An address names a set by its id in the library, or holds it whole, packed as a link's record is.

/** @import { ProblemSet, SetList } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { address, call } from "../net/api.js";
import { preferences } from "../preferences.js";
import { go, notice } from "../router.js";
import { pack, unpack } from "../study/packing.js";
import { t } from "../texts/index.js";
import { button, confirmThen, copyField, field, fileButton, openDialog, patientButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/messages.js";
import { openSheet } from "./sheet.js";
import { entriesOf, solveInSet } from "./solving.js";

/** @type {(name: string, text: string) => Promise<void>} */
async function keep(name, text) {
  const { id } = await call("keepSet", { name }, new Blob([text]));
  go(address`#/set/${id}`);
}

function askForSet() {
  /** @type {File[]} */
  let files = [];
  const name = h("input", { maxlength: 60 });
  const pasted = h("textarea", { rows: 4, spellcheck: "false", placeholder: "KIF, KI2, CSA, JKF, PGN, USI, SFEN" });
  const chosen = h("span", { class: "muted small", role: "status" });
  /** @param {File[]} all */
  const choose = (all) => {
    files = all.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
    fill(chosen, files.map((file) => file.name).join(", "));
  };
  const make = async () => {
    const gathered = [];
    for (const file of pasted.value.trim() ? [...files, new Blob([pasted.value])] : files)
      gathered.push(await call("gatherProblems", { variant: preferences.variant }, file));
    const text = gathered.map((part) => part.text).join("");
    const skipped = gathered.reduce((sum, part) => sum + part.skipped, 0);
    if (!text) return toast(t("noProblems"), "", "trouble");
    const title = name.value.trim() || gathered[0].name || files[0]?.name.replace(/\.\w+$/, "") || t("ownSets");
    await keep(title, text);
    dialog.close();
    if (skipped > 0) toast(t("skippedRecords", { n: skipped }));
  };
  const dialog = openDialog(
    t("newSet"),
    h("p", "muted", t("newSetLead")),
    field(t("setName"), name),
    h("div", "row wrap", fileButton(t("chooseFiles"), choose, true), chosen),
    field(t("pasteHere"), pasted),
    h("div", "row end", patientButton(t("makeSet"), make, { class: "primary" })),
  );
}

/** @type {(href: string, name: string, about: string, solved?: boolean) => HTMLElement} */
function tile(href, name, about, solved = false) {
  const mark = solved && h("span", "finished small", icon("done"), t("solved"));
  const words = h("span", "words", h("strong", {}, name), h("span", "muted small", about), mark);
  return h("li", {}, h("a", { class: "card tile", href }, h("span", "picture", icon("puzzle")), words));
}

/** @type {(list: SetList) => HTMLElement} */
export function setSection({ sets }) {
  const tiles = sets.map(({ id, name, count }) => tile(address`#/set/${id}`, name, t("problemCount", { n: count })));
  const heading = h("div", "row spread", h("h2", {}, t("ownSets")), button(t("newSet"), askForSet, { icon: "plus" }));
  return h("section", "stack", heading, sets.length > 0 ? h("ol", "gallery", tiles) : h("p", "muted", t("newSetLead")));
}

/** @param {ProblemSet} set */
async function share({ name, text }) {
  const packed = await pack(text);
  const save = () => download(`${name.replace(/[^\p{L}\p{N} -]/gu, "") || "problems"}.pgn`, new Blob([text]));
  openDialog(
    t("shareSet"),
    h("div", "row", button(t("download"), save, { class: "primary", icon: "download" })),
    packed
      ? copyField(t("setLink"), location.origin + location.pathname + address`#/set/${packed}`)
      : h("p", "muted", t("tooLongForLink")),
  );
}

/** @type {Screen} */
export async function setScreen({ path: [key = "", number], signal }) {
  const linked = key.includes(".") ? await unpack(key) : null;
  if (typeof linked === "string") return notice(t("unreadableLink"), t(`link-${linked}`));
  const set = await (linked ? call("openSet", {}, linked) : call("set", { id: key }));
  const [entries, name] = [await entriesOf(set, key), set.name || t("ownSets")];
  if (number) {
    const entry = entries[Number(number) - 1];
    const back = h("a", { class: "crumb", href: address`#/set/${key}` }, icon("back"), name);
    return entry ? solveInSet(entry, entries, back, signal) : notice(t("noSuchPage"), "");
  }
  const figures = set.problems.map(({ variant, position, solution }, index) => {
    return { variant, position, bottom: solution[0].side, caption: entries[index].caption, answer: solution };
  });
  const remove = () => call("removeSet", { id: key }).then(() => go("#/learn"));
  const tools = [
    linked && patientButton(t("keepSet"), () => keep(name, set.text), { class: "primary", icon: "shelf" }),
    patientButton(t("shareSet"), () => share(set), { icon: "link" }),
    button(t("print"), () => openSheet({ title: name, figures }), { icon: "grid" }),
    !linked &&
      button(t("removeSet"), () => confirmThen(t("removeSetQuestion"), t("removeSet"), remove), { icon: "bin" }),
  ];
  const done = h("p", "muted", t("outOf", { n: entries.filter(({ solved }) => solved).length, all: entries.length }));
  const tiles = entries.map(({ href, caption, solved }, index) =>
    tile(href, t("problemNumber", { n: index + 1 }), caption, solved),
  );
  const back = h("a", { class: "crumb", href: "#/learn" }, icon("back"), t("learn"));
  return h("div", "sheet stack", back, h("h1", {}, name), done, h("div", "row wrap", tools), h("ol", "gallery", tiles));
}
