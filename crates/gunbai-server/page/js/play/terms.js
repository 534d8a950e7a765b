// The form that sets up a game. It remembers the last answers.

/** @import { EnteringKing, Menu, Order, PlayerChoice, Rating, Side, Variant } from "../net/types.js" */

import { SIDES, sideToken } from "../board/pieces.js";
import { address, can } from "../net/api.js";
import { prefer, preferences } from "../preferences.js";
import { amend, recall } from "../storage.js";
import { t } from "../texts/index.js";
import { handicapName, sideName } from "../texts/phrases.js";
import { choices, dropDown, field, linkButton, toggle } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameText } from "../ui/openings.js";

/** These are out of sight and change the result, so they do not carry over to the next game. */
const FOR_ONE_GAME = { moveLimit: 0 };

const USUAL = {
  opponent: "engine",
  side: "first",
  engine: "",
  level: 2,
  matchMe: true,
  coach: false,
  style: "varied",
  otherEngine: "",
  otherLevel: 5,
  clock: "",
  minutes: 10,
  byoyomi: 30,
  increment: 0,
  enteringKing: /** @type {EnteringKing} */ ("27"),
  ...FOR_ONE_GAME,
};

/** Minutes, seconds of byoyomi and seconds of increment. */
const CLOCKS = [
  [3, 0, 2],
  [5, 10, 0],
  [10, 0, 5],
  [10, 30, 0],
  [30, 60, 0],
  [0, 10, 0],
];
const STRENGTHS = /** @type {const} */ (["beginner", "casual", "club", "strong", "strongest"]);

/** @type {(clock: number[]) => string} */
function clockName([minutes, byoyomi, increment]) {
  const parts = [
    minutes && t("minutes", { n: minutes }),
    byoyomi && t("byoyomiOf", { n: byoyomi }),
    increment && t("incrementOf", { n: increment }),
  ];
  return parts.filter(Boolean).join(" + ");
}

/** @returns {typeof USUAL} */
function lastAnswers() {
  const kept = recall("localStorage", "terms");
  // Someone who chose a level before there was a rating keeps it.
  return { ...USUAL, matchMe: !kept?.level, ...kept, ...FOR_ONE_GAME };
}

export class Terms {
  #answers = lastAnswers();
  #dependent = h("div", "stack");
  #menu;
  #variant;
  #rating;
  #onchange;

  /**
   * @param {Menu} menu
   * @param {Variant} variant
   * @param {Rating} rating
   * @param {string} position The start, or nothing for the usual one.
   * @param {() => void} onchange Called when the start or the user's side changes.
   */
  constructor(menu, variant, rating, position, onchange) {
    this.#menu = menu;
    this.#variant = variant;
    this.#rating = rating;
    this.#onchange = onchange;
    this.position = position || "startpos";
    if (this.#answers.opponent === "link" && !can("links")) this.#answers.opponent = USUAL.opponent;
    this.element = h(
      "div",
      "stack",
      this.#opponentChoice(),
      this.#dependent,
      this.#clockChoice(),
      this.#moreOptions(position),
    );
    this.#drawDependent();
  }

  /** @returns {readonly Side[]} The sides that the user can move as soon as the game starts. */
  get movers() {
    const { opponent, side } = this.#answers;
    if (opponent === "here") return SIDES;
    return opponent === "engine" ? SIDES.filter((each) => each === side) : [];
  }

  /** @returns {Side} The side from which the user will see the board. */
  get bottom() {
    const { opponent, side } = this.#answers;
    return side === "second" && (opponent === "engine" || opponent === "link") ? "second" : "first";
  }

  /**
   * The body of the request that sets up the game.
   * @returns {Order}
   */
  request() {
    const answers = this.#answers;
    const { opponent, side } = answers;
    const engine = this.#engine(answers.engine, answers.level, this.#style);
    /** @type {PlayerChoice} */
    const me = { kind: "human", name: preferences.name || undefined };
    /** @type {Record<string, PlayerChoice[] | undefined>} */
    const pairs = {
      here: [{ kind: "human" }, { kind: "human" }],
      watch: [engine, this.#engine(answers.otherEngine, answers.otherLevel, "varied")],
    };
    const players = pairs[opponent];
    /** @type {PlayerChoice} */
    const other = opponent === "link" ? { kind: "friend" } : engine;
    const custom = [answers.minutes, answers.byoyomi, answers.increment];
    const [minutes = 0, byoyomi = 0, increment = 0] =
      answers.clock === "custom" ? custom : answers.clock.split(",").map(Number);
    return {
      variant: this.#variant.id,
      position: this.position,
      players: players ?? (side === "second" ? [other, me] : [me, other]),
      randomSides: !players && side === "random",
      clock: answers.clock
        ? { main: minutes * 60_000, byoyomi: byoyomi * 1000, increment: increment * 1000 }
        : undefined,
      enteringKing: this.#variant.enteringKing ? answers.enteringKing : undefined,
      moveLimit: answers.moveLimit || undefined,
      matchMe: answers.matchMe,
      coach: answers.coach,
    };
  }

  /** @type {(id: string, level: number, style: string) => PlayerChoice} */
  #engine(id, level, style) {
    const registered = this.#menu.engines.find((engine) => String(engine.id) === id);
    return registered ? { kind: "engine", engine: registered.id } : { kind: "engine", level, style };
  }

  /** @returns {string} The style last chosen, unless it is one of another game. */
  get #style() {
    const { style } = this.#answers;
    return style === "none" || this.#variant.styles.some(({ name }) => name.id === style) ? style : USUAL.style;
  }

  /** @returns {HTMLElement | false} */
  #styleChoice() {
    /** @type {[string, string][]} */
    const named = this.#variant.styles.map(({ name, needsPartner }) => [
      name.id,
      needsPartner ? t("needsPartner", { name: nameText(name) }) : nameText(name),
    ]);
    const list = dropDown([["varied", t("style-varied")], ...named, ["none", t("style-none")]], this.#style, (style) =>
      this.#keep({ style }),
    );
    return named.length > 0 && field(t("engineOpening"), list);
  }

  /** @param {Partial<typeof USUAL>} answers */
  #keep(answers) {
    Object.assign(this.#answers, answers);
    amend("localStorage", "terms", answers);
  }

  /** @returns {HTMLElement} */
  #opponentChoice() {
    const kinds = /** @type {const} */ ([
      ["engine", "engine"],
      ["here", "people"],
      ["link", "link"],
      ["watch", "eye"],
    ]);
    const group = choices(
      t("opponent"),
      kinds.map(([kind, picture]) => [kind, icon(picture), t(`opponent-${kind}`)]),
      this.#answers.opponent,
      (opponent) => {
        this.#keep({ opponent });
        this.#drawDependent();
        this.#onchange();
      },
    );
    group.classList.add("tiles");
    if (can("links")) return group;
    group.querySelector('[value="link"]')?.setAttribute("disabled", "");
    group.append(h("p", "muted small", t("needsServer")));
    return group;
  }

  #drawDependent() {
    const { opponent } = this.#answers;
    const [first, second] = SIDES.map((side) => sideName(this.#variant, side));
    const fields = {
      engine: () => [
        this.#engineChoice(t("level"), "engine", "level"),
        this.#sideChoice(),
        toggle(t("withCoach"), this.#answers.coach, (coach) => this.#keep({ coach })),
      ],
      link: () => [this.#sideChoice()],
      watch: () => [
        this.#engineChoice(first, "engine", "level"),
        this.#engineChoice(second, "otherEngine", "otherLevel"),
      ],
    }[opponent];
    fill(this.#dependent, fields?.());
  }

  /** @returns {HTMLElement} */
  #sideChoice() {
    const [first, second] = SIDES.map((side) => [sideToken(this.#variant, side), sideName(this.#variant, side)]);
    return choices(
      t("yourSide"),
      [
        ["first", ...first],
        ["random", t("random")],
        ["second", ...second],
      ],
      this.#answers.side,
      (side) => {
        this.#keep({ side });
        this.#onchange();
      },
    );
  }

  /** @type {(label: string, engineKey: "engine" | "otherEngine", levelKey: "level" | "otherLevel") => HTMLElement} */
  #engineChoice(label, engineKey, levelKey) {
    const { levels, evenMatch } = this.#rating;
    const isOpponent = this.#answers.opponent === "engine";
    const slider = h("input", { type: "range", min: 1, max: levels.length, "aria-label": label });
    const reading = h("span");
    const matchMe = toggle(t("matchMe", { n: evenMatch }), false, (on) => change({ matchMe: on }));
    const level = h(
      "div",
      "stack",
      h("div", "field", h("div", "row spread caption", label, reading), slider, isOpponent && matchMe),
      levelKey === "level" && this.#styleChoice(),
    );
    const distances = levels.map((rating) => Math.abs(rating - evenMatch));
    const draw = () => {
      const isMatched = isOpponent && this.#answers.matchMe;
      const number = isMatched ? distances.indexOf(Math.min(...distances)) + 1 : this.#answers[levelKey];
      slider.valueAsNumber = number;
      /** @type {HTMLInputElement} */ (matchMe.control).checked = isMatched;
      const strength = t(STRENGTHS[Math.floor((slider.valueAsNumber - 1) / 2)]);
      const parts = isMatched ? [strength, evenMatch] : [slider.value, strength, levels[slider.valueAsNumber - 1]];
      fill(reading, parts.join(" · "));
      level.hidden = this.#menu.engines.some(({ id }) => String(id) === this.#answers[engineKey]);
    };
    /** @param {Partial<typeof USUAL>} answers */
    const change = (answers) => {
      this.#keep(answers);
      draw();
    };
    const matching = () => ({ matchMe: this.#answers.matchMe && !isOpponent });
    set(slider, { oninput: () => change({ [levelKey]: slider.valueAsNumber, ...matching() }) });
    draw();
    if (this.#menu.engines.length === 0) return level;
    /** @type {[string, string][]} */
    const engines = this.#menu.engines.map(({ id, name }) => [String(id), name]);
    const list = dropDown([["", "Gunbai"], ...engines], this.#answers[engineKey], (id) => change({ [engineKey]: id }));
    return h("div", "stack", field(label === t("level") ? t("engine") : label, list), level);
  }

  /** @type {(key: "minutes" | "byoyomi" | "increment" | "moveLimit", max: number) => HTMLElement} */
  #numberField(key, max) {
    const input = h("input", { type: "number", min: 0, max, value: this.#answers[key] });
    input.addEventListener("change", () => {
      input.valueAsNumber = Math.min(max, Math.max(0, Math.round(input.valueAsNumber || 0)));
      this.#keep({ [key]: input.valueAsNumber });
    });
    return field(t(`terms-${key}`), input);
  }

  /** @returns {HTMLElement} */
  #clockChoice() {
    const custom = h(
      "div",
      "row bottom",
      this.#numberField("minutes", 600),
      this.#numberField("byoyomi", 600),
      this.#numberField("increment", 600),
    );
    custom.hidden = this.#answers.clock !== "custom";
    /** @type {[string, string][]} */
    const presets = CLOCKS.map((clock) => [clock.join(), clockName(clock)]);
    const list = dropDown(
      [["", t("noClock")], ...presets, ["custom", t("customClock")]],
      this.#answers.clock,
      (clock) => {
        this.#keep({ clock });
        custom.hidden = clock !== "custom";
      },
    );
    return h("div", "stack", field(t("clock"), list), custom);
  }

  /** @type {(position: string) => HTMLElement} */
  #moreOptions(position) {
    const variant = this.#variant;
    const typed = h("input", { value: position, placeholder: variant.notation.toUpperCase(), spellcheck: "false" });
    const editor = linkButton(t("editor"), address`#/editor?variant=${variant.id}`, { icon: "edit" });
    /** @param {string} text */
    const startFrom = (text) => {
      typed.value = text;
      this.position = text.trim() || "startpos";
      this.#onchange();
    };
    /** @type {[string, string][]} */
    const named = variant.handicaps.map((handicap) => [handicap.position, handicapName(handicap)]);
    const handicaps = dropDown([["", t("noHandicap")], ...named], position, startFrom);
    typed.addEventListener("change", () => {
      handicaps.selectedIndex = 0;
      startFrom(typed.value);
    });
    const rules = /** @type {const} */ (["27", "24", "try", "none"]);
    const enteringKing = dropDown(
      rules.map((rule) => [rule, t(`entering-${rule}`)]),
      this.#answers.enteringKing,
      (rule) => this.#keep({ enteringKing: rules.find((known) => known === rule) }),
    );
    const name = h("input", { value: preferences.name, maxlength: 40 });
    name.addEventListener("change", () => prefer("name", name.value.trim()));
    const fields = [
      named.length > 0 && field(t("handicap", { side: sideName(variant, "second") }), handicaps),
      h("div", "row bottom", field(t("startPosition"), typed), editor),
      variant.enteringKing && field(t("enteringKing"), enteringKing),
      h("div", "row bottom", field(t("yourName"), name), this.#numberField("moveLimit", 10_000)),
    ];
    const open = position !== "" || (variant.enteringKing && this.#answers.enteringKing !== USUAL.enteringKing);
    return h("details", { open }, h("summary", {}, t("moreOptions")), h("div", "stack", fields));
  }
}
