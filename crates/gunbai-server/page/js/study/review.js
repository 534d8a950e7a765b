// A game's review: the graph, each side's mistakes, and the chance to do better.

/** @import { Mark, Side } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */
/** @import { Node } from "./tree.js" */

import { SIDES, sideToken } from "../board/pieces.js";
import { fetchView, withMoves } from "../net/api.js";
import { EngineSocket } from "../net/sockets.js";
import { pause, verdict } from "../learn/course.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName } from "../texts/phrases.js";
import { button } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { playSound } from "../ui/sound.js";
import { GLYPHS } from "./annotations.js";
import { reviewText } from "./findings.js";
import { graph } from "./graph.js";
import { movesOf } from "./tree.js";

/** @type {Mark[]} */
const MARKS = ["inaccuracy", "mistake", "blunder"];
const LINGER_MS = 900;

export class Review {
  element = h("div", "stack review");
  /** @type {number | null} How much of the game a running review has covered. */
  #progress = null;
  /** @type {{node: Node, verdict?: HTMLElement, passed?: boolean} | null} The mistake being tried again. */
  #retry = null;
  /** @type {(number | null)[] | undefined} */
  #accuracy;
  #study;
  #engine;

  /** @param {StudyState} study */
  constructor(study) {
    this.#study = study;
    this.#engine = new EngineSocket(study.signal);
    study.on("node", () => {
      if (!study.exercise) this.#retry = null;
      this.#draw();
    });
    study.on("view", () => this.#drawArrows());
  }

  /** Has the engine judge every move of the main line. */
  async run() {
    const study = this.#study;
    const line = study.tree.mainLine();
    if (line.length === 0) return;
    for (const node of line) delete node.review;
    this.#accuracy = undefined;
    this.#progress = 0;
    this.#draw();
    const job = { variant: study.variant.id, position: withMoves(study.tree.about.start, movesOf(line)) };
    try {
      const finished = await this.#engine.run({ type: "review", ...job }, (message) => {
        if (message.type === "summary") this.#accuracy = SIDES.map((side) => message.players[side].accuracy);
        if (message.type !== "reviewed") return;
        line[message.ply - 1].review = message;
        this.#progress = line.filter(({ review }) => review).length / line.length;
        if (message.mark) study.tell("tree");
        this.#draw();
      });
      if (finished) announce(t("reviewed"));
    } finally {
      this.#progress = null;
      study.tell("tree");
      this.#draw();
    }
  }

  /** @returns {Node[]} */
  #mistakes() {
    return this.#study.tree.mainLine().filter(({ review }) => review?.mark);
  }

  /** @type {(nodes: Node[], ply?: number) => Node | undefined} */
  #following(nodes, ply = this.#study.node.ply) {
    return nodes.find((node) => node.ply > ply) ?? nodes[0];
  }

  #drawArrows() {
    const { node, board } = this.#study;
    const tried = this.#retry?.node.move;
    const better = node.review?.mark && node.review.line[0];
    if (tried) board.setArrows([{ ...tried, tone: "bad" }]);
    else if (better) board.setArrows([{ ...better, tone: "good" }]);
  }

  #draw() {
    const study = this.#study;
    const line = study.tree.mainLine();
    const start = button(t("reviewGame"), () => this.run(), {
      class: "primary",
      icon: "graph",
      disabled: line.length === 0,
    });
    const stop = button(t("stop"), () => this.#engine.stop());
    this.element.ariaBusy = String(this.#progress !== null);
    if (this.#retry) refill(this.element, this.#retryBox(this.#retry));
    else if (this.#progress !== null)
      refill(
        this.element,
        graph(study),
        h("div", "row", h("span", { class: "meter", "--part": this.#progress }), stop),
      );
    else if (!line.some(({ review }) => review))
      refill(this.element, h("p", "muted", t("reviewLead")), h("div", "row", start));
    else
      refill(
        this.element,
        graph(study),
        this.#advice() ?? this.#summary(),
        line.some(({ review }) => !review) && h("div", "row", start),
      );
  }

  /** @returns {HTMLElement} */
  #summary() {
    const { variant } = this.#study;
    /** @type {(side: Side, mark: Mark) => HTMLElement} */
    const count = (side, mark) => {
      const nodes = this.#mistakes().filter(({ move, review }) => move?.side === side && review?.mark === mark);
      const label = `${sideName(variant, side)}, ${t(mark)}: ${nodes.length}`;
      const visit = () => this.#study.goTo(this.#following(nodes) ?? this.#study.node);
      const look = {
        class: `plain count ${mark}`,
        title: label,
        "aria-label": label,
        "data-id": label,
        disabled: nodes.length === 0,
      };
      return button(`${nodes.length} ${GLYPHS[mark]}`, visit, look);
    };
    const rows = SIDES.map((side, index) => {
      const share = this.#accuracy?.[index];
      const name = h(
        "span",
        "who",
        sideName(variant, side),
        share != null && h("span", "muted small", t("accuracy", { n: Math.round(share) })),
      );
      return h(
        "div",
        "row",
        sideToken(variant, side),
        name,
        MARKS.map((mark) => count(side, mark)),
      );
    });
    const mistakes = this.#mistakes();
    const own = mistakes.filter(({ move }) => move?.side === this.#study.board.surface.bottom);
    const next = this.#following(own.length > 0 ? own : mistakes);
    const onward = next
      ? button(t("showMistakes"), () => this.#study.goTo(next), { class: "primary" })
      : h("p", "muted", t("noMistakes"));
    return h("div", "tally", rows, onward);
  }

  /** @returns {HTMLElement | null} What is wrong with the move on the board, if anything is. */
  #advice() {
    const { node } = this.#study;
    const { move, review } = node;
    if (!move || !review?.mark) return null;
    const next = this.#following(this.#mistakes().filter((other) => other.move?.side === move.side));
    return h(
      "div",
      "stack advice",
      h(
        "p",
        {},
        h("strong", review.mark, `${moveLabel(move)}: ${t(review.mark)}`),
        " · ",
        reviewText(this.#study.variant, review),
      ),
      h(
        "div",
        "row wrap even",
        button(t("tryPositionAgain"), () => this.#begin(node), { class: "primary", icon: "again" }),
        review.line.length > 0 &&
          button(t("better", { move: moveLabel(review.line[0]) }), () => this.#showBetter(node)),
        next && next !== node && button(t("nextMistake"), () => this.#study.goTo(next)),
      ),
    );
  }

  /** @param {Node} node */
  #showBetter({ parent, review }) {
    if (parent && review) this.#study.follow(parent, review.line, 0);
  }

  /** @type {(retry: {node: Node, verdict?: HTMLElement, passed?: boolean}) => HTMLElement} */
  #retryBox({ node, verdict: said, passed }) {
    const next = this.#following(
      this.#mistakes().filter(({ move }) => move?.side === node.move?.side),
      node.ply,
    );
    const buttons = [
      passed && next && next !== node && button(t("nextMistake"), () => this.#begin(next), { class: "primary" }),
      !passed && button(t("showAnswer"), () => this.#showBetter(node)),
      button(t("backToGame"), () => this.#study.goTo(node)),
    ];
    const task =
      node.move && t("findBetter", { move: moveLabel(node.move), side: sideName(this.#study.variant, node.move.side) });
    return h("div", "stack", h("p", "lesson-text", task), said, h("div", "row wrap even", buttons));
  }

  /** @type {(node: Node, said?: HTMLElement) => Promise<void>} */
  async #begin(node, said) {
    this.#retry = { node, verdict: said };
    if (node.parent) await this.#study.goTo(node.parent, (move) => this.#judge(node, move));
  }

  /** @type {(node: Node, move: string) => Promise<void>} */
  async #judge(node, move) {
    const [study, retry] = [this.#study, this.#retry];
    const position = study.board.view?.position ?? "";
    const view = await fetchView(study.variant, position, move).catch((error) => study.board.refuse(error.fault));
    if (!view || !retry || retry !== this.#retry) return;
    study.board.show(view, [], true);
    let good = move === node.review?.best;
    if (!good && move !== node.move?.move) {
      const job = { variant: study.variant.id, position: withMoves(position, [move]), time: 1000 };
      await this.#engine.run(
        { type: "review", ...job },
        (judged) => (good ||= judged.type === "reviewed" && judged.mark === null),
      );
    }
    if (retry !== this.#retry) return;
    const said = good ? verdict("right", t("goodMove")) : verdict("wrong", t("stillLoses"));
    Object.assign(retry, { verdict: said, passed: good });
    this.#draw();
    announce(said.textContent ?? "");
    if (good) return playSound("success");
    await pause(LINGER_MS, study.signal);
    if (retry === this.#retry) await this.#begin(node, said);
  }
}
