// Puts record files into the library.

import { Refused, call } from "../net/api.js";
import { currentAddress, refresh } from "../router.js";
import { t } from "../texts/index.js";
import { openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/messages.js";

/**
 * Imports each file that can be read, and lists what was wrong with the rest.
 * @param {File[]} files
 */
export async function importFiles(files) {
  const counts = { n: 0, known: 0 };
  const remarks = [];
  for (const [index, file] of files.entries()) {
    toast(t("importing", { n: index + 1, all: files.length }));
    try {
      const { ids, duplicates, warnings } = await call("importGames", {}, file);
      counts.n += ids.length;
      counts.known += duplicates;
      remarks.push(...warnings.map((warning) => `${file.name}: ${warning}`));
    } catch (error) {
      if (!(error instanceof Refused) || error.fault.code === "offline") throw error;
      remarks.push(`${file.name}: ${error.message}`);
    }
  }
  if (currentAddress().name === "library") await refresh();
  toast(t("imported", counts), counts.known > 0 ? t("alreadyThere", counts) : "");
  if (remarks.length > 0) openDialog(t("readWithWarnings"), h("pre", { tabindex: 0 }, remarks.join("\n")));
}
