// Dates as the user's language writes them.

import { preferences } from "../preferences.js";

/**
 * @param {string} written A local time as records write it: `2024/03/09 10:00:00`.
 * @param {boolean} withTime
 * @returns {string}
 */
export function dateText(written, withTime) {
  const date = new Date(written.replaceAll("/", "-").replace(" ", "T"));
  if (Number.isNaN(date.getTime())) return written;
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === preferences.language) ?? preferences.language;
  return date.toLocaleString(locale, { dateStyle: "medium", timeStyle: withTime ? "short" : undefined });
}
