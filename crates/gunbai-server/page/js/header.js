// The bar at the top, and the settings behind it.

import { session } from "./net/api.js";
import { prefer, preferences } from "./preferences.js";
import { currentAddress } from "./router.js";
import { t } from "./texts/index.js";
import { button, choices, iconButton, openDialog, toggle } from "./ui/controls.js";
import { h, refill } from "./ui/dom.js";
import { icon } from "./ui/icons.js";

/** Each section's name, icon and screens; the first screen is the one that it links to. */
const SECTIONS = /** @type {const} */ ([
  ["play", "play", ["", "game"]],
  ["learn", "book", ["learn", "lesson", "puzzle", "run", "set"]],
  ["coach", "coach", ["coach", "insight", "drill"]],
  ["study", "search", ["study", "editor", "link"]],
  ["library", "shelf", ["library"]],
]);

const KEYS = /** @type {const} */ ([
  ["← ↑ → ↓", "keysSquares"],
  ["Enter", "keysChoose"],
  ["Esc", "keysCancel"],
  ["← → Home End", "keysSteps"],
  ["↑ ↓", "keysVariations"],
  ["F", "flip"],
  ["X", "threats"],
]);

/** @returns {HTMLElement} */
function languageChoice() {
  /** @type {[import("./preferences.js").Language, string][]} */
  const names = [
    ["en", "English"],
    ["ja", "日本語"],
    ["ru", "Русский"],
  ];
  return choices(
    t("language"),
    names.map(([lang, name]) => [lang, h("span", { lang }, name)]),
    preferences.language,
    (language) => {
      document.querySelector("dialog")?.close();
      prefer("language", language);
      openSettings()
        .querySelector(/** @type {"input"} */ ("input:checked"))
        ?.focus();
    },
  );
}

/** @returns {HTMLDialogElement} */
function openSettings() {
  const keys = KEYS.flatMap(([key, meaning]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, t(meaning))]);
  return openDialog(
    t("settings"),
    languageChoice(),
    choices(
      t("theme"),
      [
        ["auto", t("automatic")],
        ["light", t("light")],
        ["dark", t("dark")],
      ],
      preferences.theme,
      (theme) => prefer("theme", theme),
    ),
    choices(
      t("pieceSet"),
      [
        ["kanji", t("kanji")],
        ["shapes", t("shapes")],
      ],
      preferences.pieces,
      (set) => prefer("pieces", set),
    ),
    choices(
      t("notation"),
      [
        ["auto", t("automatic")],
        ["western", t("western")],
        ["japanese", t("japanese")],
      ],
      preferences.notation,
      (style) => prefer("notation", style),
    ),
    toggle(t("sounds"), preferences.sound, (on) => prefer("sound", on)),
    toggle(t("threats"), preferences.threats, (on) => prefer("threats", on)),
    h("details", {}, h("summary", {}, t("keyboard")), h("dl", "keys", keys)),
    h("p", "muted small", `Gunbai ${session.version}`),
  );
}

/** Draws the header for the current address and language. */
export function drawHeader() {
  const { name } = currentAddress();
  const links = SECTIONS.map(([key, picture, screens]) => {
    const current = screens.some((screen) => screen === name) ? "page" : null;
    return h("a", { href: `#/${screens[0]}`, "aria-current": current, "data-id": key }, icon(picture), t(key));
  });
  const skip = () =>
    /** @type {HTMLElement} */ (
      document.querySelector('.squares [tabindex="0"]') ?? document.getElementById("main")
    ).focus();
  const brand = [h("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "" }), h("span", {}, "Gunbai")];
  refill(
    /** @type {HTMLElement} */ (document.getElementById("header")),
    button(t("skip"), skip, { class: "skip" }),
    session.owner
      ? h("a", { class: "brand", href: "#/", "aria-label": "Gunbai", "data-id": "brand" }, brand)
      : h("span", "brand", brand),
    session.owner && h("nav", {}, links),
    iconButton("settings", t("settings"), openSettings),
  );
}
