// Taking a study elsewhere: as a record, a picture, a position or a link.

/** @import { Desk } from "./desk.js" */

import { address, post, send } from "../net/api.js";
import { preferences } from "../preferences.js";
import { t } from "../texts/index.js";
import { button, copyField, dropDown, field, openDialog } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { copy } from "../ui/messages.js";

/** @type {Record<string, string | undefined>} */
const ENCODINGS = { kif: "Shift_JIS", ki2: "Shift_JIS", kifu: "UTF-8", ki2u: "UTF-8" };
const DOWNLOAD_MS = 60_000;

/** @type {(name: string, content: Blob) => void} */
function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @type {(desk: Desk) => HTMLElement} */
function recordExport({ variant, tree }) {
  const losses = h("p", { class: "muted small losses", role: "status" });
  /** @type {[string, string][]} */
  const names = variant.formats.map((name) => [
    name,
    name.toUpperCase() + (ENCODINGS[name] ? ` (${ENCODINGS[name]})` : ""),
  ]);
  const format = dropDown(names, "", () => fill(losses));
  /** @returns {Promise<{name: string, base64: string, text: string}>} */
  const write = async () => {
    const written = await post("/page/export", { tree: tree.toRequest(), format: format.value });
    fill(losses, written.warnings.join("\n"));
    return written;
  };
  const save = async () => {
    const { name, base64 } = await write();
    download(name, new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]));
  };
  const buttons = [
    button(t("download"), save, { class: "primary", icon: "download" }),
    button(t("copy"), async () => copy((await write()).text), { icon: "copy" }),
  ];
  return h("div", "stack", h("div", "row bottom wrap", field(t("record"), format), buttons), losses);
}

/** @param {Desk} desk */
export function openExport(desk) {
  const { variant, board } = desk;
  const position = desk.position();
  const pictures = ["png", "svg"].map((format) => {
    const wanted = {
      variant: variant.id,
      position,
      format,
      set: preferences.pieces,
      flipped: board.surface.bottom === "second",
    };
    const save = async () =>
      download(`${variant.id}.${format}`, await (await send("POST", "/page/diagram", wanted)).blob());
    return button(format.toUpperCase(), save, { icon: "download" });
  });
  openDialog(
    t("export"),
    recordExport(desk),
    h("div", "field", h("span", "caption", t("picture")), h("div", "row", pictures)),
    copyField(t("position"), board.view?.position ?? position),
    copyField(t("positionLink"), location.origin + address`/#/study?variant=${variant.id}&position=${position}`),
  );
}
