// Opening a record: from a file, a drop or pasted text.

/** @import { Tree } from "../net/types.js" */

import { isBackup, restore } from "../library/backup.js";
import { importFiles, looksLikeRecord } from "../library/import.js";
import { address, call, fetchMenu } from "../net/api.js";
import { addVariant, isVariantFile } from "../play/variant-files.js";
import { preferences } from "../preferences.js";
import { currentAddress, go } from "../router.js";
import { detailText } from "../texts/detail-text.js";
import { t } from "../texts/index.js";
import { button, confirmThen, field, fileButton, openDialog } from "../ui/controls.js";
import { h, isTyping } from "../ui/dom.js";
import { droppedFiles } from "../ui/files.js";
import { gamePicker } from "../ui/game-picker.js";
import { toast } from "../ui/messages.js";
import { titleOf } from "./details.js";
import { findChanges, keepDraft } from "./drafts.js";
import { fragmentOf } from "./links.js";
import { unsavedStudies } from "./unsaved.js";

/** @type {(tree: Tree, file: string) => void} */
function study(tree, file) {
  const [id, draft] = findChanges(tree.kept) ?? [undefined, { tree, file }];
  go(address`#/study/${keepDraft(draft, id)}`);
}

/** @param {File} record */
async function openRecord(record) {
  const { variants } = await fetchMenu();
  const assumed = variants.find(({ id }) => id === preferences.variant) ?? variants[0];
  const { trees, total, warnings } = await call("openRecord", { variant: assumed.id }, record);
  document.querySelector("dialog")?.close();
  if (warnings.length > 0) toast(t("readWithWarnings"), detailText(warnings.join("\n")));
  if (trees.length === 1) return study(trees[0], record.name);
  const items = trees.map((tree, index) => {
    const title = titleOf(tree);
    const name = [title, t("moveCount", { n: tree.nodes.length - 1 })].filter(Boolean).join(" · ");
    return button(`${index + 1}. ${name}`, () => study(tree, record.name));
  });
  openDialog(
    t("chooseGame"),
    total > trees.length && h("p", "muted", t("onlyFirst", { n: trees.length, all: total })),
    h("div", "stack listing", items),
  );
}

/**
 * Opens pasted text: a link, whichever Gunbai made it, or else a record.
 * @type {(text: string, accept: (record: File) => unknown) => unknown}
 */
function openText(text, accept) {
  const fragment = fragmentOf(text);
  return fragment ? go(fragment) : accept(new File([text], ""));
}

/**
 * Asks what to study next.
 * @type {(menu: import("../net/types.js").Menu, variant: string) => void}
 */
export function askForRecord(menu, variant) {
  const text = h("textarea", { rows: 6, spellcheck: "false", placeholder: "KIF, KI2, CSA, JKF, PGN, USI, SFEN" });
  openDialog(
    t("open"),
    h(
      "div",
      "row wrap",
      fileButton(t("chooseFile"), ([file]) => openRecord(file)),
      h("span", "muted small", t("orDrop")),
    ),
    field(t("pasteHere"), text),
    h(
      "div",
      "row end",
      button(t("openText"), () => openText(text.value, openRecord), { class: "primary" }),
    ),
    h(
      "div",
      "field",
      h("span", "caption", t("emptyBoard")),
      gamePicker(menu, variant, (id) => go(address`#/study?variant=${id}`)),
    ),
    unsavedStudies(menu),
  );
}

/**
 * The library keeps a record, and any other screen opens it. A backup or a variant file is known by its name.
 * @param {File[]} files
 */
function accept(files) {
  const [first] = files;
  if (files.length === 1 && isBackup(first)) return restore(first);
  if (files.length === 1 && isVariantFile(first)) return addVariant(first);
  if (currentAddress().name === "library") return importFiles(files);
  if (files.length === 1) return openRecord(first);
  return confirmThen(t("importQuestion", { n: files.length }), t("importGames"), () => importFiles(files));
}

/** @param {DataTransfer} data Files, or folders of which only the records count. */
async function acceptDropped(data) {
  const files = await droppedFiles(data, looksLikeRecord);
  return files.length > 0 ? accept(files) : toast(t("noRecordsInFolder"), "", "trouble");
}

/** Lets a file be dropped, or text pasted, anywhere. */
export function acceptRecords() {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    acceptDropped(event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    const { clipboardData: data } = event;
    if (!data || isTyping(event) || currentAddress().name === "game") return;
    const text = data.getData("text/plain").trim();
    if (data.files.length > 0) acceptDropped(data);
    else if (text) openText(text, (record) => accept([record]));
  });
}
