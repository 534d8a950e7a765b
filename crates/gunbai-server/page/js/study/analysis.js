// The engine's live lines, with their arrows and the evaluation bar.

/** @import { Analysis as Report, Menu, ScoredLine } from "../net/types.js" */
/** @import { StudyState } from "./state.js" */

import { EngineSocket } from "../net/sockets.js";
import { preferences } from "../preferences.js";
import { recall, remember } from "../storage.js";
import { t } from "../texts/index.js";
import { moveLabel, resultName, scoreText } from "../texts/phrases.js";
import { dropDown, toggle } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";

const SHOWN_MOVES = 10;

export class Analysis {
  bar = h("div", { class: "evaluation", "aria-hidden": true, hidden: true });
  #settings = { on: false, lines: 3, engine: "", ...recall("sessionStorage", "analysis") };
  #progress = h("span", "muted small progress");
  #rows = h("div", "lines");
  /** @type {ScoredLine[]} */
  #lines = [];
  #study;
  #engines;
  #engine;

  /**
   * @param {StudyState} study
   * @param {Menu["engines"]} engines
   */
  constructor(study, engines) {
    this.#study = study;
    this.#engines = engines;
    this.#engine = new EngineSocket(study.signal);
    const settings = this.#settings;
    /** @param {object} change */
    const choose = (change) => {
      remember("sessionStorage", "analysis", Object.assign(settings, change));
      study.board.setArrows([]);
      this.#restart();
    };
    const counts = dropDown(
      [1, 2, 3, 4, 5].map((n) => [String(n), t("lineCount", { n })]),
      String(settings.lines),
      (lines) => choose({ lines: Number(lines) }),
    );
    /** @type {[string, string][]} */
    const others = engines.map(({ id, name }) => [String(id), name]);
    const which = dropDown([["", "Gunbai"], ...others], settings.engine, (engine) => choose({ engine }));
    const head = h(
      "div",
      "row",
      toggle(t("engine"), settings.on, (on) => choose({ on })),
      this.#progress,
      others.length > 0 && set(which, { "aria-label": t("whichEngine") }),
      set(counts, { "aria-label": t("lines") }),
    );
    this.element = h("div", "analysis", head, this.#rows);
    study.on("node", () => this.#stop());
    study.on("view", () => this.#restart());
  }

  #stop() {
    this.#engine.stop();
    this.#lines = [];
  }

  async #restart() {
    const [study, { on, lines, engine }] = [this.#study, this.#settings];
    const result = study.board.view?.result;
    const runs = on && !study.exercise;
    this.#stop();
    fill(this.#progress);
    this.bar.hidden = !runs;
    set(this.bar, { class: `evaluation ${study.variant.notation}` });
    fill(this.#rows, runs && Array.from({ length: lines }, (_, index) => this.#row(index)));
    if (!runs) return;
    if (result) {
      set(this.bar, { "--part": result.winner ? Number(result.winner === "first") : 0.5 });
      return void this.#rows.firstElementChild?.replaceWith(h("p", "muted", resultName(study.variant, result)));
    }
    const registered = this.#engines.find(({ id }) => String(id) === engine);
    const job = { variant: study.variant.id, position: study.position(), lines, engine: registered?.id };
    await this.#engine.run({ type: "analyse", ...job }, (report) => report.type === "lines" && this.#draw(report));
  }

  /**
   * A row outlives the reports that fill it, so that a click or the focus is not lost between two.
   * @type {(index: number) => HTMLElement}
   */
  #row(index) {
    const onclick = () =>
      this.#lines[index] && this.#study.follow(this.#study.node, this.#lines[index].moves.slice(0, 1));
    return h(
      "button",
      { type: "button", class: "line", "data-repeats": true, disabled: true, "aria-label": t("lines"), onclick },
      h("strong"),
      " ",
      h("span"),
    );
  }

  /** @param {Report} report */
  #draw({ depth, nodes, time, lines: all }) {
    const { variant, board } = this.#study;
    const lines = all.filter(({ moves }) => moves.length > 0);
    const speed = new Intl.NumberFormat(preferences.language, { notation: "compact" }).format(
      (nodes * 1000) / Math.max(1, time),
    );
    this.#lines = lines;
    fill(this.#progress, t("progress", { depth, speed }));
    this.#rows.querySelectorAll("button").forEach((row, index) => {
      const line = lines.at(index);
      set(row, { disabled: !line, "aria-label": line ? null : t("lines") });
      fill(row.children[0], line && scoreText(variant, line.score));
      fill(row.children[1], line?.moves.slice(0, SHOWN_MOVES).map(moveLabel).join("  "));
    });
    if (lines.length > 0) set(this.bar, { "--part": lines[0].score.chances });
    /** @type {import("../board/shapes.js").Arrow[]} */
    const arrows = lines.map(({ moves }, index) => ({ ...moves[0], tone: index === 0 ? "best" : "other" }));
    board.setArrows(arrows.reverse());
  }
}
