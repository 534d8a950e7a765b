// A game's review: the graph, each side's mistakes, and why each is one.

/** @import { Move, Reviewed, Side } from "../net/types.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { StudyState } from "./state.js" */
/** @import { Node } from "./tree.js" */

import { SIDES, sideToken } from "../board/pieces.js";
import { EngineSocket } from "../net/sockets.js";
import { t } from "../texts/index.js";
import { moveLabel, sideName } from "../texts/phrases.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { moveButton } from "../ui/table.js";
import { GLYPHS } from "./annotations.js";
import { answerArrows, findingArrows, isTurningPoint, reviewText, untilPass, verdictOf } from "./findings.js";
import { graph } from "./graph.js";
import { Retry } from "./retry.js";
import { SHOWN_PLIES } from "./tree.js";

const COUNTED = /** @type {const} */ (["good", "inaccuracy", "mistake", "blunder"]);

/** @type {(review: Reviewed) => Reviewed} */
function withoutTurningPoint(review) {
  const stays = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    review.findings[index].kind !== "turning-point";
  return { ...review, findings: review.findings.filter(stays), evidence: review.evidence.filter(stays) };
}

export class Review {
  /** The advice again, for a phone, where the pane is too far from the board to be seen with it. */
  caption = h("div", { class: "advice-caption", "aria-hidden": true });
  #body = h("div", "stack findings-pane");
  /** @type {number | null} How much of the game a running review has covered. */
  #progress = null;
  /** @type {Node[]} The main line. Each move's review stays with it, but the turning point is the whole line's. */
  #line;
  #lacksTurningPoint = false;
  #study;
  #keeper;
  #engine;

  /**
   * @param {StudyState} study
   * @param {Keeper} keeper
   */
  constructor(study, keeper) {
    this.#study = study;
    this.#keeper = keeper;
    this.#line = study.tree.mainLine();
    this.#engine = new EngineSocket(study.signal);
    this.retry = new Retry(study, (node) => this.#nextMistake(node));
    this.element = h("div", "stack review", this.#body, this.caption, this.retry.element);
    study.on("tree", () => this.#followMainLine());
    study.on("node", () => this.#draw());
    study.on("view", () => this.#drawArrows());
  }

  /** Whether there is nothing more that a review would add. */
  get isWhole() {
    return !this.#lacksTurningPoint && this.#line.every(({ review }) => review?.kept);
  }

  #followMainLine() {
    const [before, line] = [this.#line, this.#study.tree.mainLine()];
    if (line.at(-1) === before.at(-1)) return;
    this.#line = line;
    this.#lacksTurningPoint = true;
    for (const node of before) if (node.review) node.review = withoutTurningPoint(node.review);
    this.#draw();
  }

  /**
   * Has the engine judge the moves of the main line that have no review yet, or all of them.
   * @param {boolean} [afresh]
   */
  async run(afresh = false) {
    const [study, line] = [this.#study, this.#line];
    if (line.length === 0) return;
    const kept = afresh ? undefined : line.map(({ review }) => review?.kept ?? null);
    const job = { variant: study.variant.id, position: study.position(line.at(-1)), kept };
    // The review of a stored game is saved by itself, unless that would also save what the user has changed.
    let [own, isAsStored] = [this.#keeper.edits, this.#keeper.isAsStored];
    this.#progress = 0;
    this.#draw();
    try {
      const finished = await this.#engine.run({ type: "review", ...job }, (message) => {
        if (message.type !== "reviewed") return;
        const node = line[message.ply - 1];
        node.review = line === this.#line ? message : withoutTurningPoint(message);
        this.#progress = Math.max(this.#progress ?? 0, message.ply / line.length);
        isAsStored = this.#keeper.isAsStored || (isAsStored && own === this.#keeper.edits);
        study.tell("notes", node);
        own = this.#keeper.edits;
        this.#draw();
      });
      if (!finished) return;
      this.#lacksTurningPoint = line !== this.#line;
      announce(t("reviewed"));
      if (isAsStored && own === this.#keeper.edits) await this.#keeper.save();
    } finally {
      this.#progress = null;
      this.#draw();
      this.#drawArrows();
    }
  }

  /** @type {(nodes: Node[], ply?: number) => Node | undefined} */
  #following(nodes, ply = this.#study.node.ply) {
    return nodes.find((node) => node.ply > ply) ?? nodes[0];
  }

  /** @type {(side?: Side) => Node[]} */
  #mistakes(side) {
    return this.#line.filter(({ review }) => review?.mark && review.side === (side ?? review.side));
  }

  /** @type {(node: Node) => Node | undefined} */
  #nextMistake(node) {
    const next = this.#following(this.#mistakes(node.move?.side), node.ply);
    return next === node ? undefined : next;
  }

  #drawArrows() {
    const { node, board, exercise } = this.#study;
    if (exercise || !node.review) return;
    const answer = this.retry.revealed.has(node) ? answerArrows(node.review) : [];
    const arrows = [...findingArrows(node.review), ...answer];
    if (arrows.length > 0) board.setArrows(arrows);
  }

  #draw() {
    const [study, line] = [this.#study, this.#line];
    const look = /** @type {const} */ ({ class: "primary", icon: "graph", disabled: line.length === 0 });
    const start = h(
      "div",
      "row",
      button(t("reviewGame"), () => this.run(), look),
    );
    this.element.ariaBusy = String(this.#progress !== null);
    fill(this.caption);
    if (study.exercise) refill(this.#body);
    else if (this.#progress !== null) {
      const stop = button(t("stop"), () => this.#engine.stop());
      refill(this.#body, graph(study), h("div", "row", h("span", { class: "meter", "--part": this.#progress }), stop));
    } else if (!line.some(({ review }) => review)) refill(this.#body, h("p", "muted", t("reviewLead")), start);
    else refill(this.#body, graph(study), this.#advice() ?? this.#summary(), !this.isWhole && start);
  }

  /** @type {(side: Side) => HTMLElement} */
  #tally(side) {
    const study = this.#study;
    const nodes = this.#line.filter(({ move }) => move?.side === side && move.to !== "");
    const counts = COUNTED.map((mark) => {
      const marked = nodes.filter(({ review }) => verdictOf(review) === mark);
      const label = `${sideName(study.variant, side)}, ${t(mark === "good" ? "onlyMove" : mark)}: ${marked.length}`;
      const look = { class: `plain count ${mark}`, title: label, "aria-label": label, "data-id": label };
      const visit = () => study.goTo(this.#following(marked) ?? study.node);
      return button(`${marked.length} ${GLYPHS[mark]}`, visit, {
        ...look,
        "data-repeats": true,
        disabled: marked.length === 0,
      });
    });
    const shares = nodes.flatMap(({ review }) => review?.accuracy ?? []);
    const mean = Math.round(shares.reduce((sum, share) => sum + share, 0) / shares.length);
    const accuracy = shares.length > 0 && h("span", "muted small", t("accuracy", { n: mean }));
    return h(
      "div",
      "row",
      sideToken(study.variant, side),
      h("span", "who", sideName(study.variant, side), accuracy),
      counts,
    );
  }

  /** @returns {HTMLElement} */
  #summary() {
    const study = this.#study;
    const own = this.#mistakes(study.board.surface.bottom);
    const next = this.#following(own.length > 0 ? own : this.#mistakes());
    const turn = this.#line.find(({ review }) => isTurningPoint(review));
    const onward = [
      next ? button(t("showMistakes"), () => study.goTo(next), { class: "primary" }) : h("p", "muted", t("noMistakes")),
      turn && button(t("turningPoint"), () => study.goTo(turn)),
      this.isWhole && iconButton("again", t("reviewAgain"), () => this.run(true)),
    ];
    return h(
      "div",
      "tally",
      SIDES.map((side) => this.#tally(side)),
      h("div", "row", onward),
    );
  }

  /**
   * A line from the position before `node`, whose moves from `first` on lead into it.
   * @type {(caption: string, node: Node, line: Move[], first: number) => HTMLElement | null}
   */
  #lineFrom(caption, { parent }, line, first) {
    const [study, moves] = [this.#study, untilPass(line).slice(0, SHOWN_PLIES)];
    if (!parent || moves.length <= first) return null;
    const buttons = moves.map((move, index) => {
      const number = study.tree.number(parent) + index + 1;
      return moveButton(study.variant, number, move, () => study.follow(parent, moves, index));
    });
    return h("div", "solution", h("span", "caption", caption), buttons.slice(first));
  }

  /** @returns {HTMLElement | null} What is found of the move on the board, if anything is. */
  #advice() {
    const { node, variant } = this.#study;
    const { move, review } = node;
    if (!move || !review || (!review.mark && review.findings.length === 0)) return null;
    const [verdict, next] = [verdictOf(review), this.#nextMistake(node)];
    const isRevealed = this.retry.revealed.has(node);
    const hasAnswer = review.best !== move.move;
    const refutation = review.evidence.find((line) => line[0]?.move === move.move && line.length > 1);
    const buttons = [
      review.mark && button(t("tryPositionAgain"), () => this.retry.begin(node), { class: "primary", icon: "again" }),
      hasAnswer && !isRevealed && button(t("showAnswer"), () => this.retry.reveal(node)),
      next && button(t("nextMistake"), () => this.#study.goTo(next), { "data-repeats": true }),
    ];
    const headline = h("strong", verdict, moveLabel(move), verdict && `: ${t(verdict)}`);
    const words = h("p", {}, headline, " · ", reviewText(variant, review));
    fill(this.caption, words.cloneNode(true));
    const answer = this.#lineFrom(t("better"), node, review.line, 0) ?? h("p", {}, t("betterToDeclare"));
    return h(
      "div",
      "stack advice",
      words,
      h("div", "row wrap even", buttons),
      isRevealed && answer,
      refutation && this.#lineFrom(t("refutation"), node, refutation, 1),
    );
  }
}
