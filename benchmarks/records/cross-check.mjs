// Has tsshogi read the reference records as we write them, and compares the start and the main line.
//
// Usage: node benchmarks/records/cross-check.mjs GUNBAI FOLDER

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { Move, Record, importCSA, importJKFString, importKI2, importKIF } from "tsshogi";

/** @typedef {{ file: string, start: string, moves: string[], final: string, nodes: number }} Row */

/** @type {{ [format: string]: (text: string) => Record | Error }} */
const READERS = {
  kif: importKIF,
  kifu: importKIF,
  ki2: importKI2,
  ki2u: importKI2,
  csa: importCSA,
  jkf: importJKFString,
  bod: importKIF,
  usi: (text) => Record.newByUSI(text.trim()),
  sfen: (text) => Record.newByUSI(`position sfen ${text.trim()}`),
};

/**
 * A position without its move number.
 * @param {string} sfen
 */
function bare(sfen) {
  return sfen.split(" ").slice(0, 3).join(" ");
}

/**
 * What tsshogi's reading of a file has wrong, if anything.
 * @param {Record | Error} record
 * @param {Row} row
 * @param {string} format
 */
function fault(record, row, format) {
  if (record instanceof Error) return record.message;
  const isDiagram = format === "bod" || format === "sfen";
  const start = bare(record.initialPosition.sfen);
  if (start !== bare(isDiagram ? row.final : row.start)) return `the position is ${start}`;
  const moves = record.moves.flatMap(({ move }) => (move instanceof Move ? [move.usi] : [])).join(" ");
  if (!isDiagram && moves !== row.moves.join(" ")) return `the main line is ${moves}`;
  let nodes = 0;
  record.forEach(({ move }) => (nodes += Number(move instanceof Move)));
  const keepsVariations = !isDiagram && format !== "csa" && format !== "usi";
  return keepsVariations && nodes !== row.nodes ? `the tree has ${nodes} moves` : undefined;
}

const [gunbai, folder] = process.argv.slice(2);
/** @type {Row[]} */
const rows = readFileSync(join(folder, "expected.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const scratch = mkdtempSync(join(tmpdir(), "gunbai-"));
try {
  const input = join(scratch, "input");
  mkdirSync(input);
  rows.forEach((row, index) => copyFileSync(join(folder, row.file), join(input, `${index}.txt`)));
  for (const [format, read] of Object.entries(READERS)) {
    execFileSync(gunbai, ["convert", input, "--to", format, "-o", scratch], { stdio: "pipe" });
    const decoder = new TextDecoder(format === "kif" || format === "ki2" ? "shift_jis" : "utf-8");
    const faults = rows.flatMap((row, index) => {
      const found = fault(read(decoder.decode(readFileSync(join(scratch, `${index}.${format}`)))), row, format);
      return found ? [`  ${row.file}: ${found}`] : [];
    });
    console.log(
      [`${format}: tsshogi agrees on ${rows.length - faults.length} of ${rows.length}`, ...faults].join("\n"),
    );
    if (faults.length > 0) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true });
}
