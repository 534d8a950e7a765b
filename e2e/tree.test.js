// The study's tree of moves, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { MoveTree, isClosed, movesOf } from "../crates/gunbai-server/page/js/study/tree.js";

function finishedGame(plies) {
  const moves = Array.from({ length: plies }, (_, ply) => ({ parent: ply, move: { move: `m${ply}` }, comment: "" }));
  moves.at(-1).extra = { closings: [{ text: "resignation", winner: "first", main: false, comment: "A pity" }] };
  return new MoveTree({ nodes: [{ parent: null, move: null, comment: "" }, ...moves] });
}

const hasResult = (tree) => isClosed(tree.mainLine().at(-1));

test("moves tried after the end of a game of 10,000 plies leave the game as it was", () => {
  const tree = finishedGame(10_000);
  tree.add(tree.mainLine().at(-1), { move: "after" });
  const again = new MoveTree(JSON.parse(JSON.stringify(tree)));
  assert.equal(again.mainLine().length, 10_000);
  assert.deepEqual(movesOf(again.mainLine().at(-1).children), ["after"]);
});

test("a draft of the first release keeps the place where its game ended", () => {
  const { nodes } = finishedGame(2).toJSON();
  const tree = new MoveTree({ nodes: [...nodes, { parent: 2, move: { move: "after" }, comment: "" }], end: 2 });
  assert.deepEqual(movesOf(tree.mainLine()), ["m0", "m1"]);
});

test("a game's result goes and comes back with its line", () => {
  const tree = finishedGame(3);
  const [first, , last] = tree.mainLine();
  tree.promote(tree.add(tree.root, { move: "other" }));
  assert.ok(!hasResult(tree));
  tree.promote(first);
  assert.ok(hasResult(tree));
  const restore = tree.remove(last);
  assert.ok(!hasResult(tree));
  restore();
  assert.ok(hasResult(tree));
});

test("undoing a deletion keeps what was played in its place", () => {
  const tree = finishedGame(2);
  const [first] = tree.mainLine();
  first.comment = "old";
  const restore = tree.remove(first);
  const again = Object.assign(tree.add(tree.root, { move: "m0" }), { comment: "new" });
  tree.add(tree.add(again, { move: "m1" }), { move: "after" });
  tree.add(again, { move: "other" });
  restore();
  assert.deepEqual(movesOf(tree.nodes()), ["m0", "m1", "other", "after"]);
  assert.deepEqual(movesOf(tree.mainLine()), ["m0", "m1"]);
  assert.equal(first.comment, "old\nnew");
});
