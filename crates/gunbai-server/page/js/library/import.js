// Puts record files into the library.

import { Refused, call } from "../net/api.js";
import { currentAddress, refresh } from "../router.js";
import { detailText } from "../texts/detail-text.js";
import { t } from "../texts/index.js";
import { explain } from "../texts/phrases.js";
import { openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/messages.js";

/**
 * Whether a file in a folder is worth reading. One that was chosen by itself is read whatever it is called.
 * @type {(name: string) => boolean}
 */
export const looksLikeRecord = (name) => /\.(kifu?|ki2u?|csa|jkf|json|bod|pgn|psn|usi|sfen|fen|txt)$/i.test(name);

/**
 * Imports each file that can be read, and lists what was wrong with the rest.
 * @param {File[]} files
 */
export async function importFiles(files) {
  const counts = { n: 0, known: 0 };
  const remarks = [];
  for (const [index, file] of files.entries()) {
    const name = file.name || t("pastedText");
    toast(t("importing", { n: index + 1, all: files.length }));
    try {
      const { ids, duplicates, warnings } = await call("importGames", { name: file.name }, file);
      counts.n += ids.length;
      counts.known += duplicates;
      remarks.push(...warnings.map((warning) => `${name}: ${detailText(warning)}`));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const isFilesFault = !["offline", "storage", "busy"].includes(error.fault.code);
      if (!isFilesFault && index === 0) throw error;
      remarks.push(`${name}: ${detailText(error.message) || explain(error.fault).headline}`);
      if (isFilesFault) continue;
      remarks.push(t("notImported", { n: files.length - index }));
      break;
    }
  }
  if (currentAddress().name === "library") await refresh();
  toast(t("imported", counts), counts.known > 0 ? t("alreadyThere", counts) : "");
  if (remarks.length > 0) openDialog(t("readWithWarnings"), h("pre", { tabindex: 0 }, remarks.join("\n")));
}
