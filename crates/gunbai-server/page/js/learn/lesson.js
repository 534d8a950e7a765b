// A lesson, played on the board one step at a time.

/** @import { Variant, View } from "../net/types.js" */
/** @import { Arrow } from "../board/shapes.js" */
/** @import { Screen } from "../router.js" */
/** @import { Lesson } from "./course.js" */

import { Board } from "../board/board.js";
import { address, fetchVariant, fetchView, withMoves } from "../net/api.js";
import { notice } from "../router.js";
import { t } from "../texts/index.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { boardTools, table } from "../ui/table.js";
import { backToCourse, fetchLessons, finishLesson, inOwnLanguage, lessonAddress, pause, verdict } from "./course.js";

const REPLY_MS = 500;
const LINGER_MS = 900;

/**
 * The arrow for a move in machine form, which need not be legal.
 * @type {(variant: Variant, view: View, text: string) => Arrow}
 */
function arrowFor(variant, view, text) {
  const legal = view.moves.find(({ move }) => move === text);
  if (legal) return { ...legal, tone: "good" };
  const [piece, rest] = text.includes("*") ? text.split("*") : [undefined, text];
  const [first, second] = rest.match(variant.notation === "sfen" ? /\d+[a-p]/g : /[a-p]\d+/g) ?? [""];
  return { piece, from: second && first, to: second ?? first, tone: "good" };
}

class LessonPlayer {
  #index = 0;
  /** Aborted when the learner moves on, to end whatever the step still has to do. */
  #turn = new AbortController();
  #dots = h("div", "dots");
  #text = h("p", "lesson-text");
  #verdict = h("div", { role: "status" });
  #onward = h("div", "row wrap even");
  #lesson;
  #following;
  #board;

  /**
   * @param {Variant} variant
   * @param {Lesson} lesson
   * @param {Lesson | undefined} following
   * @param {AbortSignal} signal
   */
  constructor(variant, lesson, following, signal) {
    this.#lesson = lesson;
    this.#following = following;
    /** @type {Board} */
    const board = new Board(variant, (move) => this.#judge(move), signal);
    this.#board = board;
    signal.addEventListener("abort", () => this.#turn.abort());
    const above = h(
      "div",
      "card stack",
      backToCourse(variant),
      h("h1", {}, inOwnLanguage(lesson.title)),
      this.#text,
      this.#dots,
    );
    const below = h("div", "stack", this.#verdict, this.#onward);
    const panel = h("div", "card", board.guide.element, boardTools(board, signal));
    this.element = table("coached", board.surface, { above, below, panel });
  }

  /**
   * Sets up a step.
   * @param {number} index
   * @param {boolean} [again] After a wrong move, whose verdict stays in view.
   */
  async begin(index, again = false) {
    this.#turn.abort();
    const { signal } = (this.#turn = new AbortController());
    const [board, step] = [this.#board, this.#lesson.steps[index]];
    const view = await fetchView(board.variant, step.position);
    if (signal.aborted) return;
    const asks = Boolean(step.accept ?? step.refuse);
    this.#index = index;
    this.element.dataset.step = String(index);
    board.show(view, asks ? [view.turn] : []);
    board.surface.highlight("marked", step.marks ?? []);
    const arrows = step.arrows ?? (again ? (step.accept ?? step.refuse?.moves)?.slice(0, 1) : []);
    board.setArrows((arrows ?? []).map((text) => arrowFor(board.variant, view, text)));
    if (again) return;
    const [wanted] = step.accept ?? step.refuse?.moves ?? [];
    const arrow = wanted ? arrowFor(board.variant, view, wanted) : undefined;
    const subject = arrow?.piece ?? view.board[arrow?.from ?? ""] ?? this.#lesson.piece;
    if (subject) board.guide.show(subject);
    fill(this.#text, inOwnLanguage(step.text));
    announce(inOwnLanguage(step.text));
    fill(this.#verdict);
    this.#drawDots();
    if (!asks) return this.#offerNext();
    if (this.#onward.querySelector(":focus-visible")) board.focus();
    fill(this.#onward);
  }

  #drawDots() {
    const dots = this.#lesson.steps.map((_, index) => {
      const label = t("stepNumber", { n: index + 1 });
      const state = {
        class: index < this.#index ? "passed" : null,
        "aria-current": index === this.#index ? "step" : null,
      };
      return h("button", {
        type: "button",
        "aria-label": label,
        "data-id": label,
        onclick: () => this.begin(index),
        ...state,
      });
    });
    refill(this.#dots, dots);
  }

  /** @param {string} move */
  async #judge(move) {
    const [board, step, { signal }] = [this.#board, this.#lesson.steps[this.#index], this.#turn];
    const view = await fetchView(board.variant, step.position, move).catch((error) => {
      if (signal.aborted) return;
      board.refuse(error.fault);
      if (step.refuse && error.fault.rule === step.refuse.rule) this.#pass(signal);
    });
    if (!view || signal.aborted) return;
    board.show(view, [], true);
    board.surface.highlight("marked", []);
    if (!step.accept?.includes(move)) {
      fill(this.#verdict, verdict("wrong", t("notThat"), t("legalButNotAsked")));
      await pause(LINGER_MS, signal);
      return this.begin(this.#index, true);
    }
    if (step.reply) {
      const replied = await fetchView(board.variant, withMoves(step.position, [move]), step.reply);
      await pause(REPLY_MS, signal);
      board.show(replied, [], true);
    }
    return this.#pass(signal);
  }

  /** @param {AbortSignal} signal */
  async #pass(signal) {
    const { steps } = this.#lesson;
    const { done, refuse } = steps[this.#index];
    const last = this.#index === steps.length - 1;
    fill(
      this.#verdict,
      verdict("right", t(last ? "lessonFinished" : refuse ? "thatIsTheRule" : "wellDone"), done && inOwnLanguage(done)),
    );
    if (!refuse) playSound("success");
    if (done || refuse || last) return this.#offerNext();
    await pause(LINGER_MS, signal);
    return this.begin(this.#index + 1);
  }

  async #offerNext() {
    const [{ variant }, lesson, following] = [this.#board, this.#lesson, this.#following];
    const look = { class: "primary large" };
    /** @type {HTMLElement} */
    let next = button(t("next"), () => this.begin(this.#index + 1), look);
    if (this.#index === lesson.steps.length - 1) {
      await finishLesson(variant, lesson);
      next = following
        ? linkButton(
            t("nextLesson", { title: inOwnLanguage(following.title) }),
            lessonAddress(variant, following),
            look,
          )
        : linkButton(t("playAGame"), address`#/?variant=${variant.id}`, look);
    }
    fill(this.#onward, next);
    next.focus({ preventScroll: true });
  }
}

/** @type {Screen} */
export async function lessonScreen({ path, signal }) {
  const variant = await fetchVariant(path[0]);
  const lessons = await fetchLessons(variant);
  const index = lessons.findIndex(({ id }) => id === path[1]);
  if (index < 0) return notice(t("noSuchPage"), "");
  const player = new LessonPlayer(variant, lessons[index], lessons[index + 1], signal);
  await player.begin(0);
  return player.element;
}
