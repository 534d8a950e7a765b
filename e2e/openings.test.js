import assert from "node:assert/strict";

import { at, browserTest, checkAccessibility, follow, listed, play, press, sees, startGame } from "./support/index.js";

browserTest("the engine plays a chosen opening, which is named and finds the game", async ({ visit }) => {
  const page = await visit("#/");
  const style = page.getByLabel("Opening style");
  assert.equal(await style.inputValue(), "varied");
  await style.selectOption({ label: "Fourth File Rook" });
  await startGame(page, "Computer");
  // Quiet moves, which give the engine no reason to leave its plan.
  const moves = "6i7h 3i4h 5i6i 4i5h 1g1f 9g9f 2g2f 7i6h 5g5f 4h5g 6i7i 5h4h 4h5h 7i6i".split(" ");
  for (const [index, move] of moves.entries()) {
    await play(page, move);
    await listed(page, 2 * index + 2);
    if (/Mino|Anaguma/.test(await page.locator(".seat.above").innerText())) break;
  }
  await sees(page, /Fourth File Rook, .*(Mino|Anaguma)/, ".seat.above");
  await sees(page, /R-4b\s*Fourth File Rook/, ".moves");
  await checkAccessibility(page);
  await press(page, "Resign");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await sees(page, "Resignation", ".headline");

  await follow(page, "Library");
  await page.getByLabel("Opening or castle").selectOption({ label: "Ishida" });
  await page.locator(".games li").waitFor({ state: "detached" });
  await page.getByLabel("Opening or castle").selectOption({ label: "Fourth File Rook" });
  await sees(page, /Fourth File Rook, .*(Mino|Anaguma)/, ".games");
  await checkAccessibility(page);
  await page.locator(".games a").click();
  await sees(page, /R-4b[\s\d:]*Fourth File Rook/, ".study .moves");
});

browserTest("Chess-Battle's empty explorer leads through the repertoire to a name", async ({ visit }) => {
  const page = await visit(at("study", "chess-battle", "startpos moves i1l3 j11l9 j2i1 j12j11 j1j2 g10g9"));
  await page.getByRole("tab", { name: "Explorer" }).click();
  await page.locator(".explorer tr", { hasText: "Edge Cavalry" }).getByRole("button").click();
  await sees(page, "Edge Cavalry", ".moves");
  await checkAccessibility(page);
  await page.locator(".explorer").getByLabel("Player").fill("Nobody");
  await page.locator(".explorer table").waitFor({ state: "detached" });
});
