// A position in which the player went wrong, to be played better. The app judges each try.

/** @import { Drill, TryVerdict, Reviewed, Variant } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { Board } from "../board/board.js";
import { SIDES, sideToken } from "../board/pieces.js";
import { pause, verdict } from "../learn/exercise.js";
import { Refused, address, call, fetchVariant, fetchView, withMoves } from "../net/api.js";
import { EngineSocket } from "../net/sockets.js";
import { notice, refresh } from "../router.js";
import { findingArrows } from "../study/findings.js";
import { findingText } from "../texts/findings.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName } from "../texts/phrases.js";
import { button, linkButton, patientButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { playSound } from "../ui/sound.js";
import { boardTools, table } from "../ui/table.js";
import { nothingDue, today } from "./due.js";

const LINGER_MS = 1500;

/** @type {(variant: Variant, review: Reviewed | null) => string} */
const reasons = (variant, review) => review?.findings.map((finding) => findingText(finding, variant)).join(" ") ?? "";

class DrillPlayer {
  #goal = h("p", "lesson-text");
  #verdict = h("div", { role: "status" });
  #buttons = h("div", "row wrap even");
  /** @type {boolean | undefined} Whether the first try was good. Only that one counts. */
  #right;
  #over = false;
  #drill;
  #signal;
  #board;
  #engine;

  /**
   * @param {Drill} drill
   * @param {number} due How many are due, this one included.
   * @param {Variant} variant
   * @param {AbortSignal} signal
   */
  constructor(drill, due, variant, signal) {
    const { side } = drill.mistake;
    this.#drill = drill;
    this.#signal = signal;
    this.#engine = new EngineSocket(signal);
    this.#board = new Board(variant, (move) => this.#try(move), signal, side);
    const players = SIDES.map((each, index) => drill.players[index] || sideName(variant, each)).join(" – ");
    const back = h("a", { class: "crumb", href: "#/coach" }, icon("back"), t("coach"));
    const above = h("div", "card stack", back, h("h1", {}, t("drillsDue", { n: due })), this.#goal);
    const below = h("div", "stack", this.#verdict, this.#buttons);
    const source = h("p", "drill-source muted small", [players, drill.date].filter(Boolean).join(" · "));
    const panel = h("div", "card", source, this.#board.guide.element, boardTools(this.#board, signal));
    const prompts = [this.#goal, this.#verdict, this.#buttons];
    this.element = table("coached", this.#board.surface, { above, below, panel, prompts });
    fill(this.#goal, sideToken(variant, side), " ", t("drillGoal", { move: moveLabel(drill.mistake) }));
    fill(
      this.#buttons,
      patientButton(t("drillAnswer"), () => this.#giveUp(), { icon: "hint" }),
    );
  }

  /** Shows the position. */
  async begin() {
    const view = await fetchView(this.#board.variant, this.#drill.position);
    if (this.#over) return;
    this.#board.show(view, [view.turn]);
    this.#board.setArrows([{ ...this.#drill.mistake, tone: "bad" }]);
  }

  /** @param {string} move */
  async #try(move) {
    const [board, asked] = [this.#board, this.#board.view];
    try {
      const view = await fetchView(board.variant, this.#drill.position, move);
      if (this.#over) return;
      board.show(view, [], true);
      await this.#judge(move);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (this.#over) return;
      if (asked && asked !== board.view) board.show(asked, [asked.turn]);
      fill(this.#verdict);
      board.refuse(error.fault);
    }
  }

  /** @param {string} move */
  async #judge(move) {
    const { variant, position, review, mistake } = this.#drill;
    const job = { variant, position: withMoves(position, [move]), answer: review.best, mistake: mistake.move };
    /** @type {TryVerdict[]} */
    const answers = [];
    fill(this.#verdict, h("p", "muted", t("drillThinking")));
    await this.#engine.run({ type: "judge", ...job }, (answer) => answer.type === "judged" && answers.push(answer));
    const [judged] = answers;
    if (!judged || this.#over) return;
    if (judged.good) {
      const other = move === review.best ? "" : t("drillAlso", { move: moveLabel(review.line[0]) });
      await this.#finish(true, t("drillRight"), other);
      return playSound("success");
    }
    await this.#record(false);
    if (this.#over) return;
    const why = move === mistake.move ? review : judged.review;
    fill(this.#verdict, verdict("wrong", t("drillWrong"), reasons(this.#board.variant, why)));
    if (why) this.#board.setArrows(findingArrows(why));
    await pause(LINGER_MS, this.#signal);
    await this.begin();
  }

  /**
   * Tells the app how the first try went. It takes only one answer a day, so this may be said again.
   * @type {(right: boolean) => Promise<number>} The days until the drill comes back.
   */
  async #record(right) {
    this.#right ??= right;
    return (await call("answerDrill", { at: this.#drill.at, today: today(), right: this.#right })).wait;
  }

  async #giveUp() {
    const { position, review } = this.#drill;
    const view = await fetchView(this.#board.variant, position, review.best);
    await this.#finish(false, t("drillBetter", { move: review.line.slice(0, 5).map(moveLabel).join(" ") }), "");
    this.#engine.stop();
    this.#board.show(view, [], true);
  }

  /** @type {(right: boolean, headline: string, detail: string) => Promise<void>} */
  async #finish(right, headline, detail) {
    const { at, review, mistake } = this.#drill;
    const wait = await this.#record(right);
    this.#over = true;
    const why = reasons(this.#board.variant, review);
    const words = [detail, why && t("drillInGame", { move: moveLabel(mistake), why }), t("drillReturns", { n: wait })];
    fill(this.#verdict, verdict(right ? "right" : "wrong", headline, words.filter(Boolean).join(" ")));
    const next = button(t("nextDrill"), refresh, { class: "primary", icon: "forward" });
    const study = linkButton(t("openTheGame"), address`#/study?game=${at.game}&ply=${at.ply}`, { icon: "search" });
    refill(this.#buttons, study, next);
    next.focus({ preventScroll: true });
  }
}

/** @type {Screen} */
export async function drillScreen({ signal }) {
  const { drill, counts } = await call("nextDrill", { today: today() });
  if (!drill) return notice(t("noDrillsDue"), nothingDue(counts), linkButton(t("coach"), "#/coach"));
  const player = new DrillPlayer(drill, counts.due, await fetchVariant(drill.variant), signal);
  await player.begin();
  return player.element;
}
