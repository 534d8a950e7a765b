// Files for the user to keep, and those that the user brings.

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

/** @type {(folder: FileSystemDirectoryEntry) => Promise<FileSystemEntry[]>} */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A folder is read a part at a time. */
    const part = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (part.length === 0)
      return entries.sort((one, other) => one.name.localeCompare(other.name, [], { numeric: true }));
    entries.push(...part);
  }
}

/** @type {(folder: FileSystemEntry, isWanted: (name: string) => boolean) => Promise<File[]>} */
async function filesIn(folder, isWanted) {
  /** @type {File[][]} */
  const files = [];
  for (const entry of await entriesOf(/** @type {FileSystemDirectoryEntry} */ (folder))) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) files.push(await filesIn(entry, isWanted));
    else if (isWanted(entry.name)) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      // One that cannot be read stands as an empty file, so that it is named among those that failed.
      files.push([await new Promise((resolve) => file.file(resolve, () => resolve(new File([], entry.name))))]);
    }
  }
  return files.flat();
}

/**
 * The files that were dropped or pasted, and from folders at any depth, those that are wanted.
 * It must be called during the event, after which the browser takes the data away.
 * @type {(data: DataTransfer, isWanted: (name: string) => boolean) => Promise<File[]>}
 */
export async function droppedFiles(data, isWanted) {
  const found = [...data.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry, isWanted) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}
