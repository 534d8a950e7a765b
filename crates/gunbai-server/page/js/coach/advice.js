// The lesson and the puzzles for a kind of mistake.

/** @import { Group, Variant } from "../net/types.js" */
/** @import { Lesson } from "../learn/course.js" */

import { inOwnLanguage, lessonAddress } from "../learn/course.js";
import { shelfAddress } from "../learn/shelves.js";
import { GROUP_NAMES } from "../texts/coach-groups.js";
import { lookUp, t } from "../texts/index.js";
import { themeName } from "../texts/themes.js";
import { linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {(variant: Variant, lessons: Lesson[], mistake: string) => HTMLElement | false} */
export function remedies(variant, lessons, mistake) {
  const lesson = lessons.find(({ cures }) => cures?.some((kind) => kind === mistake));
  if (!lesson) return false;
  const { theme } = lesson;
  const title = t("lessonNamed", { title: inOwnLanguage(lesson.title) });
  return h(
    "div",
    "row wrap",
    linkButton(title, lessonAddress(variant, lesson), { icon: "book" }),
    theme &&
      linkButton(t("puzzlesNamed", { title: themeName(theme) }), shelfAddress(variant, { theme }), { icon: "puzzle" }),
  );
}

/**
 * What to do about the first of `findings`, which is the commonest.
 * @type {(variant: Variant, lessons: Lesson[], findings: Group[]) => HTMLElement | false}
 */
export function adviceCard(variant, lessons, findings) {
  const commonest = findings.at(0);
  const links = commonest && remedies(variant, lessons, commonest.key);
  if (!commonest || !links) return false;
  const name = lookUp(GROUP_NAMES, commonest.key) ?? commonest.key;
  const words = h("p", {}, t("commonestMistake", { name, n: commonest.moves }));
  return h("section", "card stack advice", h("h3", {}, t("whatToPractise")), words, links);
}
