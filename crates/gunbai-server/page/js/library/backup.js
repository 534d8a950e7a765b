// Backup and Restore: one file that carries games and progress from any Gunbai to any other.

import { Refused, call, can } from "../net/api.js";
import { currentAddress, refresh } from "../router.js";
import { detailText } from "../texts/detail-text.js";
import { t } from "../texts/index.js";
import { fileButton, openDialog, patientButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { toast } from "../ui/messages.js";

/** @type {(file: File) => boolean} */
export const isBackup = ({ name }) => name.endsWith(".gunbai-backup");

/** @returns {HTMLElement} */
export function backupButton() {
  const save = async () => {
    const file = await call("backup", {});
    download(file.name, file);
  };
  return patientButton(t("backup"), save, { icon: "download" });
}

/**
 * Adds what a backup holds to the library.
 * @param {File} file
 */
export async function restore(file) {
  toast(t("restoring"));
  try {
    const { warnings, ...added } = await call("restore", {}, file);
    if (currentAddress().name === "library") await refresh();
    const lines = [t("restoredCounts", added), added.duplicates > 0 && t("alreadyThere", { known: added.duplicates })];
    toast(t("restored"), lines.filter(Boolean).join("\n"));
    if (warnings.length > 0)
      openDialog(t("readWithWarnings"), h("pre", { tabindex: 0 }, detailText(warnings.join("\n"))));
  } catch (error) {
    if (!(error instanceof Refused) || error.fault.code === "offline") throw error;
    document.getElementById("toasts")?.replaceChildren();
    openDialog(t("notRestored"), h("p", "fault", detailText(error.message)), h("p", {}, t("nothingLost")));
  }
}

/** @returns {HTMLElement} */
export function backupCard() {
  const words = [t("backupLead"), !can("variant-folder") && t("keptInBrowser")].filter(Boolean).join(" ");
  const restorer = fileButton(t("restore"), ([file]) => restore(file));
  return h("section", "card backup", h("p", "muted", words), h("div", "row wrap", backupButton(), restorer));
}
