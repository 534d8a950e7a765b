// Looks up the page's words. Every entry lists its English, Japanese and Russian, in that order.

import { LANGUAGES, preferences } from "../preferences.js";
import { COACH } from "./coach.js";
import { COMMON } from "./common.js";
import { LEARN } from "./learn.js";
import { OPENINGS } from "./openings.js";
import { PLAY } from "./play.js";
import { PROBLEMS } from "./problems.js";
import { PUZZLES } from "./puzzles.js";
import { STUDY } from "./study.js";

/** @typedef {Record<string, [string, string, string]>} Translations */

const TEXTS = { ...COACH, ...COMMON, ...LEARN, ...OPENINGS, ...PLAY, ...PROBLEMS, ...PUZZLES, ...STUDY };

/** @typedef {keyof typeof TEXTS} Key */

/**
 * Fills in `{name}`, and `{name|one|few|many}` with the form that the number takes (English has two).
 * @param {string} text
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
function complete(text, values) {
  return text.replace(/\{(\w+)(?:\|([^}]*))?\}/g, (_, name, choices) => {
    if (choices === undefined) return String(values[name]);
    const forms = choices.split("|");
    const category = new Intl.PluralRules(preferences.language).select(Number(values[name]));
    return forms.at(["one", "few"].indexOf(category));
  });
}

/**
 * An entry of `table` in the user's language, if there is one. Variant files bring names that no table has.
 * @param {Translations} table
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 * @returns {string | undefined}
 */
export function lookUp(table, key, values = {}) {
  if (!Object.hasOwn(table, key)) return undefined;
  return complete(table[key][LANGUAGES.indexOf(preferences.language)], values);
}

/**
 * One of the page's own texts in the user's language.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function t(key, values) {
  return lookUp(TEXTS, key, values) ?? key;
}
