// Files for the user to keep.

import { h } from "./dom.js";

const DOWNLOAD_MS = 60_000;
/** Twice the stated size is sharp on dense screens. */
const PNG_SCALE = 2;

/** @type {(name: string, content: Blob) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * An SVG picture as PNG. The browser draws it, since it has the user's fonts wherever the app runs.
 * @type {(picture: Blob) => Promise<Blob>}
 */
export async function toPng(picture) {
  const image = h("img", { src: URL.createObjectURL(picture) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.naturalWidth * PNG_SCALE, image.naturalHeight * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
