// Prints what Kifu for JS reads from each file of a folder, as one JSON object. other_readers.py judges it.
//
// Usage: node benchmarks/records/kifu-for-js.mjs FOLDER FORMAT

import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";

/** @typedef {{ x: number, y: number }} Place */
/** @typedef {{ from?: Place, to: Place, piece: string, promote?: boolean }} Move */
/** @typedef {{ kifu: { moves: { move?: Move, special?: string }[] } }} Player */

// Through `require`, which looks in NODE_PATH.
/** @type {{ JKFPlayer: { parse: (text: string, name: string) => Player } }} */
const { JKFPlayer } = createRequire(import.meta.url)("json-kifu-format");

/** @type {{ [piece: string]: string }} */
const LETTERS = { FU: "P", KY: "L", KE: "N", GI: "S", KI: "G", KA: "B", HI: "R" };

/** @param {Move} move */
function usi({ from, to, piece, promote }) {
  const square = (/** @type {Place} */ { x, y }) => `${x}${"abcdefghi"[y - 1]}`;
  return from ? `${square(from)}${square(to)}${promote ? "+" : ""}` : `${LETTERS[piece]}*${square(to)}`;
}

const [folder, format] = process.argv.slice(2);
const decoder = new TextDecoder(format === "kif" || format === "ki2" ? "shift_jis" : "utf-8");
const readings = readdirSync(folder).map((name) => {
  try {
    const { moves } = JKFPlayer.parse(decoder.decode(readFileSync(join(folder, name))), name).kifu;
    return [name, { moves: moves.flatMap(({ move }) => (move ? [usi(move)] : [])), special: moves.at(-1)?.special }];
  } catch (error) {
    return [name, { error: String(error).slice(0, 200) }];
  }
});
console.log(JSON.stringify(Object.fromEntries(readings)));
