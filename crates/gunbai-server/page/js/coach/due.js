// The drills that are due.

/** @import { DrillCounts } from "../net/types.js" */

import { Refused, call } from "../net/api.js";
import { t } from "../texts/index.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const DAY_MS = 86_400_000;

/** @returns {number} The days since 1970 by the user's calendar, which a server elsewhere does not share. */
export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** @type {(counts: DrillCounts) => string} What to say where none is due. */
export const nothingDue = ({ wait }) => (wait === null ? t("noDrillsYet") : t("nextDrillIn", { n: wait }));

/**
 * A link to the drills for the first screen, which is empty unless some are due.
 * @returns {Promise<HTMLElement>}
 */
export async function dueDrills() {
  const place = h("div", "due-drills");
  // The screen is worth showing without it.
  const state = await call("coach", { today: today() }).catch((error) => {
    if (!(error instanceof Refused)) throw error;
  });
  if (!state?.drills.due) return place;
  const words = [h("strong", {}, t("drillsDue", { n: state.drills.due })), h("span", "muted small", t("drillsLead"))];
  return fill(
    place,
    h("a", { class: "card invitation", href: "#/drill" }, icon("target"), h("span", {}, words), icon("forward")),
  );
}
