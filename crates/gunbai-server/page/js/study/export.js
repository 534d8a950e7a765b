// Taking a study elsewhere: as a record, a picture, a position or a link.

/** @import { StudyState } from "./state.js" */

import { call, session } from "../net/api.js";
import { preferences } from "../preferences.js";
import { chooseForSheet } from "../problems/sheet.js";
import { detailText } from "../texts/detail-text.js";
import { t } from "../texts/index.js";
import { button, copyField, dropDown, field, openDialog, patientButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { download, toPng } from "../ui/files.js";
import { copy } from "../ui/messages.js";
import { linkFields } from "./links.js";

/** @type {Record<string, string | undefined>} */
const ENCODINGS = { kif: "Shift_JIS", ki2: "Shift_JIS", kifu: "UTF-8", ki2u: "UTF-8" };

/** @type {Record<string, string | undefined>} The clipboard holds any letter, so it gets the format's twin that does. */
const IN_UNICODE = { kif: "kifu", ki2: "ki2u" };

/** @type {(study: StudyState) => HTMLElement} */
function recordExport({ variant, tree }) {
  const losses = h("p", { class: "muted small losses", role: "status" });
  /** @type {[string, string][]} */
  const names = variant.formats.map((name) => [
    name,
    name.toUpperCase() + (ENCODINGS[name] ? ` (${ENCODINGS[name]})` : ""),
  ]);
  const format = dropDown(names, "", () => fill(losses));
  /** @param {string} name */
  const write = async (name) => {
    const written = await call("export", { tree: tree.toRequest(), format: name });
    fill(losses, detailText(written.warnings.join("\n")));
    return written;
  };
  const save = async () => {
    const { name, base64 } = await write(format.value);
    download(name, new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]));
  };
  const buttons = [
    patientButton(t("download"), save, { class: "primary", icon: "download" }),
    button(t("copy"), async () => copy((await write(IN_UNICODE[format.value] ?? format.value)).text), { icon: "copy" }),
  ];
  return h("div", "stack", h("div", "row bottom wrap", field(t("record"), format), buttons), losses);
}

/** @param {StudyState} study */
export function openExport(study) {
  const { variant, board } = study;
  const position = study.position();
  const pictures = ["png", "svg"].map((format) => {
    const wanted = {
      variant: variant.id,
      position,
      set: preferences.pieces,
      flipped: board.surface.bottom === "second",
    };
    const save = async () => {
      const picture = new Blob([(await call("diagram", wanted)).svg], { type: "image/svg+xml" });
      download(`${variant.id}.${format}`, format === "png" ? await toPng(picture) : picture);
    };
    return patientButton(format.toUpperCase(), save, { icon: "download" });
  });
  const print = () => {
    dialog.close();
    chooseForSheet(study);
  };
  if (session.owner) pictures.push(button(t("printPositions"), print, { icon: "grid" }));
  const dialog = openDialog(
    t("export"),
    recordExport(study),
    h("div", "field", h("span", "caption", t("picture")), h("div", "row wrap", pictures)),
    copyField(t("position"), board.view?.position ?? position),
    ...linkFields(study),
  );
}
