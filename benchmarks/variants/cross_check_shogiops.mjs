// Plays random games and compares positions, moves and results with those of shogiops.
//
//   npm install --prefix target/peer shogiops@0.18.0
//   node benchmarks/variants/cross_check_shogiops.mjs target/release/gunbai target/peer [GAMES]

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [program, prefix, games = "20"] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(resolve(prefix, "node_modules/shogiops/dist", name)).href);
const { initialSfen, makeSfen, parseSfen } = await load("sfen.js");
const { makeUsi, parsePieceName } = await load("util.js");
const { secondLionStepDests } = await load("variant/chushogi.js");
const { promotableOnDrop, promote } = await load("variant/util.js");

const LONGEST_GAME = 1500;
const SIDES = { sente: "first", gote: "second" };

/** Every move that shogiops accepts. */
function legalMoves(position) {
  const tried = [];
  for (const [from, targets] of position.allMoveDests()) {
    for (const to of targets) {
      tried.push({ from, to, promotion: false }, { from, to, promotion: true });
      const onward = position.rules === "chushogi" ? secondLionStepDests(position, from, to) : [];
      tried.push(...Array.from(onward, (end) => ({ from, midStep: to, to: end })));
    }
  }
  for (const [name, targets] of position.allDropDests()) {
    const piece = parsePieceName(name);
    const backs = promotableOnDrop(position.rules)(piece) ? [promote(position.rules)(piece.role)] : [];
    tried.push(...[piece.role, ...backs].flatMap((role) => Array.from(targets, (to) => ({ role, to }))));
  }
  return tried.filter((move) => position.isLegal(move));
}

function expectSame(what, ours, theirs, line) {
  if (ours !== theirs) {
    throw new Error(`${what} of ${line}\n  gunbai:   ${ours}\n  shogiops: ${theirs}`);
  }
}

/** Compares the position that `line` leads to, and returns its moves. */
function compare(position, line) {
  const ask = (command) =>
    execFileSync(program, [command, "--variant", position.rules, "--position", line], { encoding: "utf8" });
  const status = JSON.parse(ask("status"));
  const outcome = position.outcome();
  expectSame("the text", status.position, makeSfen(position), line);
  expectSame("check", status.check, position.isCheck(), line);
  // lishogi's server lets a king and a prince bare a king; shogiops plays on.
  const royals = position.kingsOf("sente").size() + position.kingsOf("gote").size();
  if (status.result?.reason === "bare-king" && !outcome && royals > 2) {
    return [];
  }
  expectSame("the winner", status.result?.winner, outcome && (SIDES[outcome.winner] ?? null), line);
  const moves = outcome ? [] : legalMoves(position);
  if (outcome?.result !== "draw") {
    expectSame(
      "the moves",
      ask("moves").trim().split("\n").join(" "),
      moves.map(makeUsi).sort().join(" "),
      line,
    );
  }
  return moves;
}

/** Captures are preferred, but seldom of a king, so that games reach lion fights and bare kings. */
function choose(position, moves, random) {
  const victims = (move) =>
    [move.midStep, move.to]
      .filter((square) => square !== undefined && square !== move.from)
      .flatMap((square) => position.board.get(square) ?? []);
  const takes = (move) => victims(move).length > 0;
  const sparing = moves.filter((move) => victims(move).every((piece) => piece.role !== "king"));
  const allowed = sparing.length > 0 && random() < 0.99 ? sparing : moves;
  const captures = allowed.filter(takes);
  const pool = captures.length > 0 && random() < 0.6 ? captures : allowed;
  return pool[Math.floor(random() * pool.length)];
}

for (const variant of ["chushogi", "minishogi", "kyotoshogi"]) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const endings = {};
  let positions = 0;
  for (let game = 0; game < Number(games); game += 1) {
    const position = parseSfen(variant, initialSfen(variant)).unwrap();
    let line = makeSfen(position);
    for (let ply = 0; ply < LONGEST_GAME; ply += 1) {
      const moves = compare(position, line);
      positions += 1;
      if (moves.length === 0) {
        break;
      }
      const move = choose(position, moves, random);
      line = `${makeSfen(position)} moves ${makeUsi(move)}`;
      position.play(move);
    }
    const ending = position.outcome()?.result ?? "unfinished";
    endings[ending] = (endings[ending] ?? 0) + 1;
  }
  process.stdout.write(`${variant}: ${positions} positions agree; endings ${JSON.stringify(endings)}\n`);
}
