// The pictures of pieces and of their moves. The app draws all of a game's at once, when the first is shown.

/** @import { Side, Variant } from "../net/types.js" */

import { Refused, call } from "../net/api.js";
import { preferences } from "../preferences.js";
import { h, set } from "../ui/dom.js";

/**
 * Names a picture: the game, the piece set, the way that it is seen, and the piece.
 * @typedef {`${string}/${string}/${Side | "card" | "dark-card"}/${string}`} ArtName
 */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/** @type {Map<string, string>} The address of each picture that has come. */
const addresses = new Map();
/** @type {Map<string, Promise<void>>} By game and piece set. */
const requests = new Map();

/** @type {(variant: Variant, piece: string, bottom?: Side, pieceSet?: string) => ArtName} */
export const pieceArt = (variant, piece, bottom = "first", pieceSet = preferences.pieces) =>
  `${variant.id}/${pieceSet}/${bottom}/${piece}`;

/** @type {(variant: Variant, kind: string, onDark: boolean) => ArtName} */
export const cardArt = (variant, kind, onDark) =>
  `${variant.id}/${preferences.pieces}/${onDark ? "dark-card" : "card"}/${kind}`;

/** @type {(variant: string, pieceSet: string, wait?: number) => Promise<void>} */
async function fetchArt(variant, pieceSet, wait = FIRST_RETRY_MS) {
  /** @type {(name: string, text: string) => unknown} */
  const keep = (name, text) =>
    addresses.set(`${variant}/${pieceSet}/${name}`, URL.createObjectURL(new Blob([text], { type: "image/svg+xml" })));
  try {
    const { pieces, cards, darkCards } = await call("art", { variant, set: pieceSet });
    for (const [piece, [upright, flipped]] of Object.entries(pieces)) {
      keep(`first/${piece}`, upright);
      keep(`second/${piece}`, flipped);
    }
    for (const [kind, card] of Object.entries(cards)) keep(`card/${kind}`, card);
    for (const [kind, card] of Object.entries(darkCards)) keep(`dark-card/${kind}`, card);
  } catch (error) {
    if (!(error instanceof Refused) || error.fault.code === "not-found") throw error;
    await new Promise((resolve) => setTimeout(resolve, wait));
    await fetchArt(variant, pieceSet, Math.min(2 * wait, LONGEST_RETRY_MS));
  }
}

/**
 * Makes an `img`, or an SVG's `image`, show a picture: now, or as soon as it comes.
 * @template {HTMLImageElement | SVGImageElement} E
 * @param {E} element
 * @param {ArtName} name
 * @returns {E}
 */
export function showArt(element, name) {
  const show = () => set(element, { [element instanceof SVGElement ? "href" : "src"]: addresses.get(name) });
  element.dataset.art = name;
  if (addresses.has(name)) return show();
  const [variant, pieceSet] = name.split("/");
  const request = requests.get(`${variant}/${pieceSet}`) ?? fetchArt(variant, pieceSet);
  requests.set(`${variant}/${pieceSet}`, request);
  request.then(show);
  return element;
}

/**
 * A piece's picture. Whatever holds it carries the name.
 * @type {(name: ArtName) => HTMLImageElement}
 */
export const pieceImage = (name) => showArt(h("img", { class: "piece", alt: "", draggable: "false" }), name);
