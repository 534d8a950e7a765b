// Puts the English detail of a refusal or a warning into the user's language.

import { LANGUAGES, preferences } from "../preferences.js";
import { DETAILS } from "./details.js";
import { lookUp } from "./index.js";
import { GAMES, PIECES, SIDE_NAMES } from "./names.js";

/** No detail that has a translation is longer, and matching a file's own long line could take a while. */
const LONGEST = 600;

/** @type {(english: string) => RegExp} */
function pattern(english) {
  const literal = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
  return new RegExp(`^${literal.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${name === "n" ? "\\d+" : ".*?"})`)}$`);
}

/** @type {RegExp[] | undefined} */
let patterns;

/** @type {Record<string, ((english: string) => string | undefined) | undefined>} By the name of a blank. */
const FILLERS = {
  cause: translated,
  causes: (all) => all.split("; ").map(translated).join("; "),
  lost: (all) =>
    all
      .split(/, | or /)
      .map(translated)
      .join(", "),
  piece: (name) => lookUp(PIECES, name),
  game: (title) => lookUp(GAMES, title.toLowerCase()),
  side: (name) => lookUp(SIDE_NAMES, name.toLowerCase()),
  other: (name) => lookUp(SIDE_NAMES, name.toLowerCase()),
};

/** @type {(english: string) => string} */
function translated(english) {
  if (english.length > LONGEST) return english;
  for (const [index, candidate] of (patterns ??= DETAILS.map(([text]) => pattern(text))).entries()) {
    const found = candidate.exec(english);
    if (!found) continue;
    return DETAILS[index][LANGUAGES.indexOf(preferences.language)].replace(/\{(\w+)\}/g, (_, name) => {
      const value = found.groups?.[name] ?? "";
      return FILLERS[name]?.(value) ?? value;
    });
  }
  return english;
}

/**
 * A detail, or several on lines of their own. One that has no translation stays English.
 * @type {(english: string) => string}
 */
export function detailText(english) {
  return preferences.language === "en" ? english : english.split("\n").map(translated).join("\n");
}
