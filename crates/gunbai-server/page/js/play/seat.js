// A player's name and clock.

/** @import { ClockState, GameState, Side, Variant } from "../net/types.js" */

import { SIDES, sideToken } from "../board/pieces.js";
import { t } from "../texts/index.js";
import { sideName } from "../texts/phrases.js";
import { fill, h } from "../ui/dom.js";
import { namesText } from "../ui/openings.js";
import { playSound } from "../ui/sound.js";
import { playerName } from "./players.js";

const HURRY_MS = 10_000;
const TICKING_SECONDS = 5;

/** @type {(milliseconds: number) => string} */
function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const pad = (/** @type {number} */ number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return `${minutes >= 60 ? `${Math.floor(minutes / 60)}:${pad(minutes % 60)}` : minutes}:${pad(seconds % 60)}`;
}

/**
 * What a clock shows, `since` milliseconds after the app read it.
 * @type {(clock: ClockState, side: Side, turn: Side, since: number) => {left: number, inByoyomi: boolean}}
 */
function reading(clock, side, turn, since) {
  const used = side === turn ? clock.elapsed + (clock.running ? since : 0) : 0;
  const main = clock.remaining[SIDES.indexOf(side)] - used;
  const inByoyomi = main <= 0 && clock.byoyomi > 0;
  return { left: Math.max(0, inByoyomi ? main + clock.byoyomi : main), inByoyomi };
}

export class Seat {
  element = h("div", "seat");
  #timer = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * @param {Variant} variant
   * @param {GameState} state
   * @param {Side} side
   * @param {number} received When the state came, by `performance.now`.
   */
  draw(variant, state, side, received) {
    const player = state.players[SIDES.indexOf(side)];
    const name = playerName(variant, state, side);
    const away = player.kind !== "engine" && !player.present && !(player.kind === "friend" && state.waiting);
    const remarks = [name !== sideName(variant, side) && sideName(variant, side), away && t("away")].filter(Boolean);
    const clock = h("div", { class: "clock", role: "timer", "aria-label": t("clockOf", { name }) });
    const who = h("div", "who", h("strong", {}, name), h("span", "muted small", remarks.join(" · ")));
    const names = namesText(state.view.names[SIDES.indexOf(side)].headline);
    if (names) who.append(h("span", { class: "earned", title: names }, names));
    fill(this.element, sideToken(variant, side), who, state.clock && clock);
    this.element.classList.toggle("to-move", state.view.turn === side && !state.view.result);
    clearTimeout(this.#timer);
    this.#tick(clock, state, side, received);
  }

  /** @type {(face: HTMLElement, state: GameState, side: Side, received: number) => void} */
  #tick(face, state, side, received) {
    const { clock, view, you } = state;
    if (!clock) return;
    const { left, inByoyomi } = reading(clock, side, view.turn, performance.now() - received);
    const running = clock.running === side;
    const extra = inByoyomi ? t("byoyomi") : clock.byoyomi > 0 && `+${clock.byoyomi / 1000}`;
    fill(face, extra && h("span", "small", extra), clockText(left));
    face.classList.toggle("running", running);
    face.classList.toggle("hurry", running && left <= HURRY_MS && (inByoyomi || clock.byoyomi === 0));
    if (!running || left === 0) return;
    if (you.includes(side) && face.matches(".hurry") && left <= TICKING_SECONDS * 1000) playSound("tick");
    this.#timer = setTimeout(() => this.#tick(face, state, side, received), (left % 1000) + 5);
  }
}
