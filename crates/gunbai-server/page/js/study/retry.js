// Trying a mistake's position again. The answer stays hidden until the player finds one or gives up.

/** @import { Reviewed } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */
/** @import { Node } from "./tree.js" */

import { pause, verdict } from "../learn/exercise.js";
import { fetchView, withMoves } from "../net/api.js";
import { EngineSocket } from "../net/sockets.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { announce, report } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { findingArrows, reviewText } from "./findings.js";

/** How long a wrong try stays on the board, with the arrows that refute it. */
const LINGER_MS = 1500;

/** @typedef {{node: Node, said?: HTMLElement, passed?: boolean}} Attempt */

export class Retry {
  element = h("div", "stack retry");
  /** @type {WeakSet<Node>} The mistakes whose answer may be shown. */
  revealed = new WeakSet();
  /** @type {Attempt | null} */
  #attempt = null;
  #study;
  #engine;
  #after;

  /**
   * @param {StudyState} study
   * @param {(node: Node) => Node | undefined} after Gives the same side's next mistake.
   */
  constructor(study, after) {
    this.#study = study;
    this.#engine = new EngineSocket(study.signal);
    this.#after = after;
    study.on("node", () => {
      if (!study.exercise) this.#attempt = null;
      this.#engine.stop();
      this.#draw();
    });
    study.on("view", () => {
      const mistake = this.#attempt?.node.move;
      if (mistake) study.board.setArrows([{ ...mistake, tone: "bad" }]);
    });
  }

  /** @type {(node: Node, said?: HTMLElement) => Promise<void>} */
  async begin(node, said) {
    if (!node.parent) return;
    this.#attempt = { node, said };
    scrollTo(0, 0);
    await this.#study.goTo(node.parent, (move) => this.#try(move));
  }

  /** @param {Node} node */
  reveal(node) {
    this.revealed.add(node);
    return this.#study.goTo(node);
  }

  #draw() {
    if (!this.#attempt?.node.move) return refill(this.element);
    const { node, said, passed } = this.#attempt;
    const { move } = this.#attempt.node;
    const next = this.#after(node);
    const buttons = [
      passed && next && button(t("nextMistake"), () => this.begin(next), { class: "primary" }),
      !passed && button(t("showAnswer"), () => this.reveal(node)),
      button(t("backToGame"), () => this.#study.goTo(node)),
    ];
    const task = t("findBetter", { move: moveLabel(move), side: sideName(this.#study.variant, move.side) });
    return refill(this.element, h("p", "task", task), said, h("div", "row wrap even", buttons));
  }

  /** @type {(node: Node, position: string) => Promise<{good: boolean, review: Reviewed | null} | undefined>} */
  async #judge({ move, review }, position) {
    const job = { variant: this.#study.variant.id, position, answer: review?.best, mistake: move?.move };
    let judged;
    await this.#engine.run({ type: "judge", ...job }, (answer) => answer.type === "judged" && (judged = answer));
    return judged;
  }

  /** @param {string} move */
  async #try(move) {
    const [study, attempt] = [this.#study, this.#attempt];
    const position = study.position();
    const view = await fetchView(study.variant, position, move).catch((error) => study.board.refuse(error.fault));
    if (!view || !attempt || attempt !== this.#attempt) return;
    study.board.show(view, [], true);
    const judged = await this.#judge(attempt.node, withMoves(position, [move])).catch(report);
    if (attempt !== this.#attempt) return;
    // A try that could not be judged is taken back, to be made again.
    if (!judged) return void (await this.begin(attempt.node));
    const { good, review } = judged;
    // Only a try that is punished is explained: to say what it misses would hint at the answer.
    const why = review && findingArrows(review).length > 0 ? reviewText(study.variant, review) : undefined;
    const said = good ? verdict("right", t("goodMove")) : verdict("wrong", t("stillLoses"), why);
    Object.assign(attempt, { said, passed: good });
    this.#draw();
    announce(said.textContent ?? "");
    if (good) {
      this.revealed.add(attempt.node);
      return playSound("success");
    }
    if (review) study.board.setArrows(findingArrows(review));
    await pause(LINGER_MS, study.signal);
    if (attempt === this.#attempt) await this.begin(attempt.node, said);
  }
}
