// A player's name and clock.

/** @import { ClockState, GameState, Side, Variant } from "../net/types.js" */

import { SIDES, sideToken } from "../board/pieces.js";
import { t } from "../texts/index.js";
import { sideName } from "../texts/phrases.js";
import { fill, h } from "../ui/dom.js";
import { namesText } from "../ui/openings.js";
import { playSound } from "../ui/sound.js";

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
 * @type {(clock: ClockState, side: Side, since: number) => {left: number, inByoyomi: boolean}}
 */
export function reading(clock, side, since) {
  const main = clock.remaining[SIDES.indexOf(side)] - (clock.running === side ? clock.elapsed + since : 0);
  const inByoyomi = main <= 0 && clock.byoyomi > 0;
  return { left: Math.max(0, inByoyomi ? main + clock.byoyomi : main), inByoyomi };
}

/** @type {(variant: Variant, state: GameState, side: Side) => string} */
export function playerName(variant, { players, you }, side) {
  const { kind, name, level } = players[SIDES.indexOf(side)];
  if (kind === "engine" && level) return t("engineLevel", { n: level });
  return name || (you.length === 1 && you[0] === side ? t("you") : sideName(variant, side));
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
    const away = player.kind !== "engine" && !player.present;
    const remarks = [name !== sideName(variant, side) && sideName(variant, side), away && t("away")].filter(Boolean);
    const clock = h("div", { class: "clock", role: "timer", "aria-label": t("clockOf", { name }) });
    const who = h("div", "who", h("strong", {}, name), h("span", "muted small", remarks.join(" · ")));
    const names = namesText(state.view.names[SIDES.indexOf(side)].headline);
    if (names) who.append(h("span", { class: "earned", title: names }, names));
    fill(this.element, sideToken(variant, side), who, state.clock && clock);
    this.element.classList.toggle("to-move", state.view.turn === side && !state.view.result);
    clearTimeout(this.#timer);
    if (state.clock) this.#tick(clock, state.clock, side, received, state.you.includes(side));
  }

  /** @type {(face: HTMLElement, clock: ClockState, side: Side, received: number, audible: boolean) => void} */
  #tick(face, clock, side, received, audible) {
    const { left, inByoyomi } = reading(clock, side, performance.now() - received);
    const running = clock.running === side;
    const extra = inByoyomi ? t("byoyomi") : clock.byoyomi > 0 && `+${clock.byoyomi / 1000}`;
    fill(face, extra && h("span", "small", extra), clockText(left));
    face.classList.toggle("running", running);
    face.classList.toggle("hurry", running && left <= HURRY_MS && (inByoyomi || clock.byoyomi === 0));
    if (!running || left === 0) return;
    if (audible && face.matches(".hurry") && left <= TICKING_SECONDS * 1000) playSound("tick");
    this.#timer = setTimeout(() => this.#tick(face, clock, side, received, audible), (left % 1000) + 5);
  }
}
