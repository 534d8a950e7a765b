// A lesson, played on the board one step at a time.

/** @import { Variant, View } from "../net/types.js" */
/** @import { Screen } from "../router.js" */
/** @import { Lesson, LessonStep } from "./course.js" */
/** @import { Stage, Task } from "./tasks.js" */

import { Board } from "../board/board.js";
import { address, fetchVariant, fetchView } from "../net/api.js";
import { notice } from "../router.js";
import { t } from "../texts/index.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { boardTools, table } from "../ui/table.js";
import { backToCourse, fetchLessons, finishLesson, inOwnLanguage, lessonAddress } from "./course.js";
import { insist, keepPlace, keptPlace, pause, verdict } from "./exercise.js";
import { EngineGame, PerfectDefence } from "./play-out.js";
import { shelfAddress } from "./shelves.js";
import { LINGER_MS, ListedMoves, arrowFor, turnsOf } from "./tasks.js";

/** @type {(step: LessonStep, stage: Stage) => Task} */
function taskOf(step, stage) {
  if (step.ending) return new PerfectDefence(step.position, step.ending, stage);
  return step.play ? new EngineGame(step.position, step.play, stage) : new ListedMoves(step, stage);
}

class LessonPlayer {
  #index = 0;
  /** @type {Set<number>} The steps that the learner has done, or has read if they ask for nothing. */
  #passed = new Set();
  /** Aborted when the learner moves on, to end whatever the step still has to do. */
  #turn = new AbortController();
  /** @type {Task | undefined} */
  #task;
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
    const board = new Board(variant, (move) => this.#task?.judge(move), signal);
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
    const [board, step, { signal }] = [this.#board, this.#lesson.steps[index], this.#turn];
    this.#index = index;
    this.element.dataset.step = String(index);
    this.element.classList.remove("answered");
    fill(this.#verdict);
    this.#task = taskOf(step, { board, verdict: this.#verdict, signal, pass: (remark) => this.#pass(signal, remark) });
    this.#task.begin(view);
    const wanted = turnsOf(step).at(0)?.accept[0];
    const arrow = wanted ? arrowFor(board.variant, view, wanted) : undefined;
    // Where the move is to be found, its piece's card would give it away.
    if (step.claim && !step.follow) board.guide.clear();
    else board.guide.show(arrow?.piece ?? view.board[arrow?.from ?? ""] ?? this.#lesson.piece, arrow?.from);
    fill(this.#text, inOwnLanguage(step.text));
    announce(inOwnLanguage(step.text));
    const asks = Boolean(wanted ?? step.ending);
    if (asks && this.element.querySelector(".primary:focus-visible")) board.focus();
    fill(this.#onward, this.#task.buttons);
    if (!asks) this.#passed.add(index);
    this.#drawProgress();
    if (this.#passed.has(index)) this.#offerNext(this.#task.buttons);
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

  /** @type {(signal: AbortSignal, remark?: string) => Promise<void>} */
  async #pass(signal, remark) {
    const { done, refuse } = this.#lesson.steps[this.#index];
    const comment = [remark, done && inOwnLanguage(done)].filter(Boolean).join(" ");
    this.#passed.add(this.#index);
    this.#drawProgress();
    fill(this.#verdict, verdict("right", t(refuse ? "thatIsTheRule" : "wellDone"), comment));
    if (!refuse) playSound("success");
    if (comment || refuse || this.#nextStep() !== this.#index + 1) {
      this.element.classList.add("answered");
      return this.#offerNext([], comment);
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

  /**
   * @param {HTMLElement[]} buttons The step's own, which stay.
   * @param {string} [comment] On the step that has just been passed.
   */
  async #offerNext(buttons, comment) {
    const [{ variant }, lesson, following, index] = [this.#board, this.#lesson, this.#following, this.#nextStep()];
    const isPlayed = Boolean(lesson.steps[this.#index].play);
    const look = { class: isPlayed ? "large" : "primary large" };
    /** @type {HTMLElement} */
    let next;
    if (index === undefined) {
      fill(this.#onward, buttons);
      await insist(() => finishLesson(variant, lesson), this.#verdict, this.#turn.signal, t("progressNotKept"));
      if (!isPlayed) fill(this.#verdict, verdict("right", t("lessonFinished"), comment));
      const [label, href] = following
        ? [t("nextLesson", { title: inOwnLanguage(following.title) }), lessonAddress(variant, following)]
        : [t("playAGame"), address`#/?variant=${variant.id}`];
      next = linkButton(label, href, look);
    } else {
      const label = index > this.#index ? t("next") : t("skippedStep", { n: index + 1 });
      next = button(label, () => this.#goTo(index), look);
    }
    const theme = index === undefined && lesson.theme;
    const practice = theme && linkButton(t("puzzles"), shelfAddress(variant, { theme }), { class: "large" });
    fill(this.#onward, buttons, practice, next);
    (isPlayed ? buttons[0] : next).focus({ preventScroll: true });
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
