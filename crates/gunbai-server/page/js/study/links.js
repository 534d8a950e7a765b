// Links that hold a position or a whole study. A browser sends the fragment to no server.

/** @import { StudyState } from "./state.js" */

import { Refused, address, call, can, session } from "../net/api.js";
import { t } from "../texts/index.js";
import { explain } from "../texts/phrases.js";
import { copyField } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { pack } from "./packing.js";
import { MoveTree } from "./tree.js";

/**
 * The fragment of a link that some Gunbai made, which any other can open.
 * @type {(text: string) => string | undefined}
 */
export const fragmentOf = (text) =>
  /^https?:\/\/[^\s#]*(#\/(?:link\/|set\/(?=\d+\.)|study\?(?=\S*position=))\S+)$/.exec(text.trim())?.[1];

/**
 * A field with the link to node number `at` of a tree, or the reason why there is none.
 * @type {(label: string, study: StudyState, tree: Promise<MoveTree>, at: number) => HTMLElement}
 */
function linkField(label, study, tree, at) {
  const holder = h("div");
  /** @param {string} why */
  const refuse = (why) => fill(holder, h("div", "field", h("span", "caption", label), h("p", "muted", why)));
  const offer = async () => {
    const packed = await pack((await call("export", { tree: (await tree).toRequest(), format: "pgn" })).text);
    if (!packed) return refuse(t("tooLongForLink"));
    const fragment = address`#/link/${packed}?at=${at}&side=${study.board.surface.bottom}`;
    return fill(holder, copyField(label, location.origin + location.pathname + fragment));
  };
  offer().catch((error) => {
    if (!(error instanceof Refused)) throw error;
    refuse(error.fault.code === "too-large" ? t("tooLongForLink") : explain(error.fault).headline);
  });
  return holder;
}

/** @type {(study: StudyState) => (HTMLElement | false)[]} */
export function linkFields(study) {
  const { variant, tree, node } = study;
  const line = call("line", { variant: variant.id, position: study.position() }).then((moves) => new MoveTree(moves));
  return [
    linkField(t("positionLink"), study, line, node.ply),
    linkField(t("gameLink"), study, Promise.resolve(tree), tree.nodes().indexOf(node)),
    can("links") && !session.shared && h("p", "muted small", t("pasteLinkElsewhere")),
  ];
}
