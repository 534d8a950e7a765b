// What this browser's user has chosen.

import { amend, recall } from "./storage.js";

export const LANGUAGES = /** @type {const} */ (["en", "ja", "ru"]);

/** @typedef {(typeof LANGUAGES)[number]} Language */

const spoken = navigator.languages.flatMap((tag) => LANGUAGES.filter((language) => tag.split("-")[0] === language));

/** @returns {boolean} Whether some font has kanji: if none does, all of them are drawn as the same box. */
function hasKanjiFont() {
  const canvas = document.createElement("canvas").getContext("2d");
  const extents = [..."一龍"].map((kanji) => canvas?.measureText(kanji).actualBoundingBoxAscent);
  return extents[0] !== extents[1];
}

export const preferences = {
  /** @type {Language} */
  language: spoken[0] ?? "en",
  /** @type {"auto" | "light" | "dark"} */
  theme: "auto",
  /** @type {"kanji" | "shapes"} */
  pieces: hasKanjiFont() ? "kanji" : "shapes",
  /** @type {"auto" | "western" | "japanese"} */
  notation: "auto",
  sound: true,
  threats: false,
  variant: "shogi",
  name: "",
};

const changes = new EventTarget();

/** Takes over what is kept, as far as it makes sense. */
function adoptKept() {
  const kept = { ...recall("localStorage", "preferences") };
  if (!LANGUAGES.includes(kept.language)) kept.language = preferences.language;
  for (const [name, value] of Object.entries(preferences)) {
    if (typeof kept[name] !== typeof value || kept[name] === value) continue;
    Object.assign(preferences, { [name]: kept[name] });
    changes.dispatchEvent(new Event(name));
  }
}

adoptKept();
// Another tab has changed something.
addEventListener("storage", adoptKept);

/**
 * Changes a preference and tells its watchers.
 * @template {keyof typeof preferences} K
 * @param {K} name
 * @param {(typeof preferences)[K]} value
 */
export function prefer(name, value) {
  if (preferences[name] === value) return;
  preferences[name] = value;
  amend("localStorage", "preferences", { [name]: value });
  changes.dispatchEvent(new Event(name));
}

/**
 * Calls `listener` whenever one of the named preferences changes.
 * @param {(keyof typeof preferences)[]} names
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function watchPreferences(names, listener, signal) {
  for (const name of names) changes.addEventListener(name, listener, { signal });
}
