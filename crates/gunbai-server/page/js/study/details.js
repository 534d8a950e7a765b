// A game's headers: its players, its event and whatever else the record says.

/** @import { StudyState } from "./state.js" */

import { SIDES } from "../board/pieces.js";
import { localName } from "../play/players.js";
import { lookUp, t } from "../texts/index.js";
import { HEADERS } from "../texts/names.js";
import { sideName } from "../texts/phrases.js";
import { button, field, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @typedef {[name: string, value: string]} Header */

/** The headers that hold the players, and those that a game is offered even if it lacks them. */
const PLAYERS = ["First", "Second"];
const OFFERED = ["Title", "Event", "Start"];

/** @type {(headers: Header[], name: string) => string} */
const valueOf = (headers, name) => headers.find(([key, value]) => key === name && value)?.[1] ?? "";

/**
 * A game's players, or else what a problem or a study calls itself.
 * @type {(game: {players: string[], headers: Header[]}) => string}
 */
export const titleOf = ({ players, headers }) =>
  players.filter(Boolean).map(localName).join(" – ") || valueOf(headers, "作品名") || valueOf(headers, "Title");

/**
 * Lets the user edit the headers. A name may come several times, so each field stands for one line.
 * @param {StudyState} study
 */
export function openDetails(study) {
  const { about } = study.tree;
  const lacking = [...PLAYERS, ...OFFERED].filter((name) => !valueOf(about.headers, name));
  /** @type {Header[]} */
  const lines = [...about.headers, ...lacking.map((name) => /** @type {Header} */ ([name, ""]))];
  /** @type {(line: Header, label: string) => HTMLElement} */
  const lineField = (line, label) => {
    const input = line[1].includes("\n") ? h("textarea", { rows: 3 }) : h("input");
    input.value = line[1];
    input.addEventListener("input", () => {
      line[1] = input.value;
      about.headers = lines.filter(([, value]) => value !== "");
      about.players = [valueOf(lines, PLAYERS[0]), valueOf(lines, PLAYERS[1])];
      study.tell("details");
    });
    return field(label, input);
  };
  const players = PLAYERS.flatMap((name) => lines.filter(([key]) => key === name).slice(0, 1));
  const dialog = openDialog(
    t("details"),
    h(
      "div",
      "row",
      SIDES.map((side, index) => lineField(players[index], sideName(study.variant, side))),
    ),
    lines.filter((line) => !players.includes(line)).map((line) => lineField(line, lookUp(HEADERS, line[0]) ?? line[0])),
    h(
      "div",
      "row end",
      button(t("done"), () => dialog.close(), { class: "primary" }),
    ),
  );
}
