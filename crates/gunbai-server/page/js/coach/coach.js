// The coach's screen: the review of all the player's games, their insights, and the drills.

/** @import { Failure } from "../net/api.js" */
/** @import { CoachState, Menu } from "../net/types.js" */
/** @import { Screen } from "../router.js" */

import { fetchLessons } from "../learn/course.js";
import { Refused, address, call, fetchMenu, fetchVariant, newestOnly } from "../net/api.js";
import { t } from "../texts/index.js";
import { explain, gameName } from "../texts/phrases.js";
import { button, choices, linkButton, patientButton } from "../ui/controls.js";
import { fill, h, refill } from "../ui/dom.js";
import { adviceCard } from "./advice.js";
import { drawCharts } from "./charts.js";
import { nothingDue, today } from "./due.js";
import { nameChooser, ownName } from "./names.js";
import { isYielding, queueTrouble, reconsiderQueue, watchQueue } from "./queue.js";

/** The milliseconds for each position. */
const PACES = { quick: 50, usual: 200, deep: 1000 };

/** @typedef {keyof typeof PACES} Pace */

/** @param {number | null} time */
async function setQueue(time) {
  await call("setQueue", { time });
  reconsiderQueue();
}

/** @type {(state: CoachState) => string} */
function queueStatus({ names, games, reviewed, time, drills }) {
  if (names.length === 0) return t("chooseNames");
  const count = t("reviewedCount", { reviewed, n: games });
  if (time === null) return count;
  if (reviewed === games && drills.unchecked === 0) return `${count} ${t("queueDone")}`;
  return `${count} ${t(isYielding() ? "queueYields" : drills.unchecked > 0 ? "queueChecks" : "queueRuns")}`;
}

/** @type {(first: CoachState, chooser: HTMLElement) => {element: HTMLElement, draw: (state: CoachState) => void, fail: (fault?: Failure) => void}} */
function queueCard(first, chooser) {
  /** @type {Pace} */
  let pace = "usual";
  const [summary, status, meter, action] = [h("summary"), h("p", "queue-status"), h("span", "meter"), h("div", "row")];
  const paces = choices(
    t("queuePace"),
    /** @type {Pace[]} */ (Object.keys(PACES)).map((each) => [each, t(`pace-${each}`)]),
    pace,
    (chosen) => (pace = chosen),
  );
  const start = patientButton(t("reviewAll"), () => setQueue(PACES[pace]), { class: "primary", icon: "graph" });
  const stop = patientButton(t("pauseQueue"), () => setQueue(null), { icon: "pause" });
  const cause = h("span", "fault");
  const trouble = h(
    "div",
    { class: "row spread", role: "alert", hidden: true },
    cause,
    button(t("tryAgain"), reconsiderQueue),
  );
  /** @param {Failure} [fault] */
  const fail = (fault) => {
    trouble.hidden = !fault;
    cause.textContent = fault ? explain(fault).headline : "";
  };
  /** @param {CoachState} state */
  const draw = (state) => {
    const isOn = state.time !== null;
    fail(isOn ? queueTrouble() : undefined);
    summary.textContent =
      state.names.length > 0 ? t("yourNames", { names: state.names.map(ownName).join(", ") }) : t("whichNames");
    status.textContent = queueStatus(state);
    meter.style.setProperty("--part", String(state.reviewed / (state.games || 1)));
    meter.hidden = state.names.length === 0;
    paces.hidden = isOn;
    start.disabled = state.names.length === 0;
    // A button that stays in place cannot lose a click to the queue's progress.
    if (action.firstChild !== (isOn ? stop : start)) refill(action, isOn ? stop : start);
  };
  const names = h("details", { open: first.names.length === 0 }, summary, chooser);
  const element = h(
    "section",
    "card stack queue",
    h("h2", {}, t("yourGames")),
    names,
    status,
    meter,
    trouble,
    paces,
    action,
  );
  return { element, draw, fail };
}

/** @type {(state: CoachState) => HTMLElement[]} */
function drillsCard({ drills }) {
  const parts = [h("h2", {}, t("drills")), h("p", "muted", t("drillsLead"))];
  if (drills.due === 0) return [...parts, h("p", {}, nothingDue(drills))];
  const start = linkButton(t("startDrills"), "#/drill", { class: "primary", icon: "target" });
  return [...parts, h("p", {}, h("strong", {}, t("drillsDue", { n: drills.due }))), h("div", "row", start)];
}

/** @type {(menu: Menu, variants: string[], chosen: string) => Promise<(HTMLElement | false)[]>} */
async function insightsOf(menu, variants, chosen) {
  const [variant, insights] = await Promise.all([fetchVariant(chosen), call("insights", { variant: chosen })]);
  const links = variants.map((id) => {
    const title = gameName(menu.variants.find((entry) => entry.id === id) ?? { title: id.split("~")[0] });
    return linkButton(title, address`#/coach/${id}`, id === chosen ? { "aria-current": "page" } : {});
  });
  const title = h("h2", {}, `${t("insights")} · ${gameName(variant)}`);
  return [
    h("div", "row spread wrap", title, links.length > 1 && h("div", "row wrap", links)),
    adviceCard(variant, await fetchLessons(variant), insights.findings),
    drawCharts(variant, insights),
  ];
}

/** @returns {HTMLElement} */
function withoutGames() {
  const ways = [linkButton(t("playAGame"), "#/", { class: "primary" }), linkButton(t("library"), "#/library")];
  return h(
    "div",
    "sheet notice",
    h("h1", {}, t("coach")),
    h("p", "muted", t("coachLead")),
    h("p", {}, t("coachNeedsGames")),
    h("div", "row", ways),
  );
}

/** @type {Screen} */
export async function coachScreen({ path: [asked], signal }) {
  const fetchState = () => call("coach", { today: today() });
  const [menu, first] = await Promise.all([fetchMenu(), fetchState()]);
  const chooser = await nameChooser(first.names, signal);
  if (!chooser) return withoutGames();
  const queue = queueCard(first, chooser);
  const [drills, charts] = [h("section", "card stack drills"), h("section", "stack insights")];
  const [newestState, newestCharts] = [newestOnly(signal), newestOnly(signal)];
  const drawn = { drills: "", charts: "" };

  /** @param {CoachState} state */
  const draw = async (state) => {
    const { names, reviewed, variants } = state;
    const now = { drills: `${state.drills.due} ${state.drills.wait}`, charts: JSON.stringify([names, reviewed]) };
    queue.draw(state);
    if (now.drills !== drawn.drills) refill(drills, drillsCard(state));
    drawn.drills = now.drills;
    if (now.charts === drawn.charts) return;
    const chosen = variants.includes(asked) ? asked : variants.at(0);
    refill(charts, await newestCharts(chosen ? insightsOf(menu, variants, chosen) : Promise.resolve([])));
    drawn.charts = now.charts;
  };
  await draw(first);
  const update = () =>
    newestState(fetchState())
      .then(draw)
      .catch((error) => {
        if (!(error instanceof Refused)) throw error;
        queue.fail(error.fault);
      });
  watchQueue(update, signal);
  // The queue may have got on, or failed, while this screen was being built.
  if (first.time !== null) update();
  return fill(
    h("div", "sheet stack coach"),
    h("h1", {}, t("coach")),
    h("p", "muted", t("coachLead")),
    h("div", "coach-cards", queue.element, drills),
    charts,
  );
}
