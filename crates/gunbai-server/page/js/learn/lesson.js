// A lesson, played on the board one step at a time.

/** @import { Variant, View } from "../net/types.js" */
/** @import { Arrow } from "../board/shapes.js" */
/** @import { Screen } from "../router.js" */
/** @import { Lesson, LessonStep } from "./course.js" */

import { Board } from "../board/board.js";
import { Refused, address, fetchVariant, fetchView, withMoves } from "../net/api.js";
import { notice } from "../router.js";
import { t } from "../texts/index.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { boardTools, table } from "../ui/table.js";
import {
  backToCourse,
  fetchLessons,
  finishLesson,
  inOwnLanguage,
  insist,
  keepPlace,
  keptPlace,
  lessonAddress,
  pause,
  verdict,
} from "./course.js";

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

/** @type {(step: LessonStep) => string[]} */
const askedMoves = (step) => step.accept ?? step.refuse?.moves ?? [];

class LessonPlayer {
  #index = 0;
  /** @type {Set<number>} The steps that the learner has done, or has read if they ask for nothing. */
  #passed = new Set();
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
    if (signal.aborted) this.#turn.abort();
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
    const prompts = [this.#text, this.#verdict, this.#onward];
    this.element = table("coached", board.surface, { above, below, panel, prompts });
  }

  /** Sets up the step that the learner had come to. */
  async resume() {
    const { steps } = this.#lesson;
    /** @type {{index: number, passed: number[]}} */
    const { index, passed } = keptPlace(this.#key()) ?? { index: 0, passed: [] };
    const first = index < steps.length ? index : 0;
    this.#passed = new Set(passed);
    const view = await fetchView(this.#board.variant, steps[first].position);
    if (!this.#turn.signal.aborted) this.#present(first, view);
  }

  #key() {
    return lessonAddress(this.#board.variant, this.#lesson);
  }

  /** @param {number} index */
  async #goTo(index) {
    this.#turn.abort();
    const { signal } = (this.#turn = new AbortController());
    const board = this.#board;
    if (board.view) board.show(board.view, []);
    const request = () => fetchView(board.variant, this.#lesson.steps[index].position);
    this.#present(index, await insist(request, this.#verdict, signal));
  }

  /** @type {(index: number, view: View) => void} */
  #present(index, view) {
    const [board, step] = [this.#board, this.#lesson.steps[index]];
    this.#index = index;
    this.element.dataset.step = String(index);
    this.element.classList.remove("answered");
    this.#setUp(view, step.arrows ?? []);
    const [wanted] = askedMoves(step);
    const arrow = wanted ? arrowFor(board.variant, view, wanted) : undefined;
    const subject = arrow?.piece ?? view.board[arrow?.from ?? ""] ?? this.#lesson.piece;
    if (subject) board.guide.show(subject, arrow?.from);
    fill(this.#text, inOwnLanguage(step.text));
    announce(inOwnLanguage(step.text));
    if (wanted && this.element.querySelector(".primary:focus-visible")) board.focus();
    fill(this.#verdict);
    fill(this.#onward);
    if (!wanted) this.#passed.add(index);
    this.#drawProgress();
    if (this.#passed.has(index)) this.#offerNext();
  }

  /** @type {(view: View, arrows: string[]) => void} */
  #setUp(view, arrows) {
    const [board, step] = [this.#board, this.#lesson.steps[this.#index]];
    board.show(view, askedMoves(step).length > 0 ? [view.turn] : []);
    board.surface.highlight("marked", step.marks ?? []);
    board.setArrows(arrows.map((text) => arrowFor(board.variant, view, text)));
  }

  #drawProgress() {
    keepPlace(this.#key(), { index: this.#index, passed: [...this.#passed] });
    const dots = this.#lesson.steps.map((_, index) => {
      const label = t("stepNumber", { n: index + 1 });
      const state = {
        class: this.#passed.has(index) ? "passed" : null,
        "aria-current": index === this.#index ? "step" : null,
      };
      const onclick = () => this.#goTo(index);
      return h("button", { type: "button", "aria-label": label, "data-id": label, onclick, ...state });
    });
    refill(this.#dots, dots);
  }

  /** @param {string} move */
  async #judge(move) {
    const [board, step, { signal }] = [this.#board, this.#lesson.steps[this.#index], this.#turn];
    const before = /** @type {View} */ (board.view);
    const answer = await fetchView(board.variant, step.position, move).catch((error) => {
      if (error instanceof Refused) return error;
      throw error;
    });
    if (signal.aborted) return;
    const [asked, help] = [askedMoves(step).includes(move), step.arrows ?? askedMoves(step).slice(0, 1)];
    if (answer instanceof Refused) {
      const banned = step.refuse && answer.fault.rule;
      if (banned && asked) board.show(before, []);
      else if (banned) this.#setUp(before, help);
      board.refuse(answer.fault);
      if (banned && asked) this.#pass(signal);
      else if (banned) fill(this.#verdict, verdict("wrong", t("notThat"), t("illegalButNotAsked")));
      return;
    }
    board.show(answer, [], true);
    board.surface.highlight("marked", []);
    if (!asked) {
      fill(this.#verdict, verdict("wrong", t("notThat"), t("legalButNotAsked")));
      await pause(LINGER_MS, signal);
      return this.#setUp(before, help);
    }
    fill(this.#verdict);
    if (step.reply) {
      const request = () => fetchView(board.variant, withMoves(step.position, [move]), step.reply);
      const [replied] = await Promise.all([insist(request, this.#verdict, signal), pause(REPLY_MS, signal)]);
      if (signal.aborted) return;
      board.show(replied, [], true);
    }
    return this.#pass(signal);
  }

  /** @param {AbortSignal} signal */
  async #pass(signal) {
    const { done, refuse } = this.#lesson.steps[this.#index];
    const comment = done && inOwnLanguage(done);
    this.#passed.add(this.#index);
    this.#drawProgress();
    fill(this.#verdict, verdict("right", t(refuse ? "thatIsTheRule" : "wellDone"), comment));
    if (!refuse) playSound("success");
    if (done || refuse || this.#nextStep() !== this.#index + 1) {
      this.element.classList.add("answered");
      return this.#offerNext(comment);
    }
    fill(this.#onward);
    await pause(LINGER_MS, signal);
    return this.#goTo(this.#index + 1);
  }

  /** @returns {number | undefined} The next step, or after the last one, the first that was skipped. */
  #nextStep() {
    const skipped = this.#lesson.steps.findIndex((_, index) => !this.#passed.has(index));
    if (skipped < 0) return undefined;
    return this.#index + 1 < this.#lesson.steps.length ? this.#index + 1 : skipped;
  }

  /** @param {string} [comment] On the step that has just been passed. */
  async #offerNext(comment) {
    const [{ variant }, following, index] = [this.#board, this.#following, this.#nextStep()];
    const look = { class: "primary large" };
    /** @type {HTMLElement} */
    let next;
    if (index === undefined) {
      fill(this.#onward);
      await insist(() => finishLesson(variant, this.#lesson), this.#verdict, this.#turn.signal, t("progressNotKept"));
      fill(this.#verdict, verdict("right", t("lessonFinished"), comment));
      const [label, href] = following
        ? [t("nextLesson", { title: inOwnLanguage(following.title) }), lessonAddress(variant, following)]
        : [t("playAGame"), address`#/?variant=${variant.id}`];
      next = linkButton(label, href, look);
    } else {
      const label = index > this.#index ? t("next") : t("skippedStep", { n: index + 1 });
      next = button(label, () => this.#goTo(index), look);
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
  await player.resume();
  return player.element;
}
