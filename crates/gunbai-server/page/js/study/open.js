// Opening a record: from a file, a drop or pasted text.

/** @import { Tree } from "../net/types.js" */

import { isBackup, restore } from "../library/backup.js";
import { importFiles } from "../library/import.js";
import { address, call, fetchMenu } from "../net/api.js";
import { addVariant, isVariantFile } from "../play/variant-files.js";
import { preferences } from "../preferences.js";
import { currentAddress, go } from "../router.js";
import { t } from "../texts/index.js";
import { button, field, fileButton, openDialog } from "../ui/controls.js";
import { h, isTyping } from "../ui/dom.js";
import { gamePicker } from "../ui/game-picker.js";
import { toast } from "../ui/messages.js";
import { keepDraft } from "./drafts.js";
import { fragmentOf } from "./links.js";

/** @param {Tree} tree */
function study(tree) {
  go(address`#/study/${keepDraft({ tree })}`);
}

/** @param {Blob} record */
async function openRecord(record) {
  const { variants } = await fetchMenu();
  const assumed = variants.find(({ id }) => id === preferences.variant) ?? variants[0];
  const { trees, total, warnings } = await call("openRecord", { variant: assumed.id }, record);
  document.querySelector("dialog")?.close();
  if (warnings.length > 0) toast(t("readWithWarnings"), warnings.join("\n"));
  if (trees.length === 1) return study(trees[0]);
  const items = trees.map((tree, index) => {
    const name = [tree.players.filter(Boolean).join(" – "), t("moveCount", { n: tree.nodes.length - 1 })]
      .filter(Boolean)
      .join(" · ");
    return button(`${index + 1}. ${name}`, () => study(tree));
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
  return fragment ? go(fragment) : accept(new File([text], t("pastedText")));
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
  return currentAddress().name === "library" ? importFiles(files) : openRecord(first);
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
    accept([...event.dataTransfer.files]);
  });
  addEventListener("paste", (event) => {
    const { clipboardData: data } = event;
    if (!data || isTyping(event) || currentAddress().name === "game") return;
    const text = data.getData("text/plain").trim();
    if (data.files.length > 0) accept([...data.files]);
    else if (text) openText(text, (record) => accept([record]));
  });
}
