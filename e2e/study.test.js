import assert from "node:assert/strict";

import {
  KIF,
  at,
  browserTest,
  checkAccessibility,
  choose,
  download,
  follow,
  listed,
  movesIn,
  place,
  play,
  press,
  sees,
  stands,
  upload,
} from "./support/index.js";

const tab = (page, name) => page.getByRole("tab", { name }).click();

/** Hands the page a text as the browser does when it is pasted, or dropped as a file. */
function hand(page, how, text) {
  return page.evaluate(
    ([type, content]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text/plain", content);
      else data.items.add(new File([content], "game.txt"));
      document.body.dispatchEvent(
        type === "paste"
          ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
          : new DragEvent(type, { dataTransfer: data, bubbles: true }),
      );
    },
    [how, text],
  );
}

browserTest("a Shift_JIS KIF with variations is opened, added to and exported", async ({ visit }) => {
  const page = await visit("#/study");
  await press(page, "Open");
  await checkAccessibility(page);
  await upload(page, "Choose a file", KIF);
  await sees(page, "先手の表 – 後手のソ", "h1");
  await sees(page, "角道を開ける <b>太字ではない</b>", ".comment");
  assert.deepEqual(await movesIn(page, ".moves > .move"), ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]);
  assert.deepEqual(await movesIn(page, ".variation .move"), ["8c8d", "7i6h", "2g2f"]);

  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "End"]) await page.keyboard.press(key);
  await stands(page, "6h", "S");
  await play(page, "8d8e");
  await page.locator('[data-move="8d8e"][aria-current]').waitFor();
  await page.getByRole("textbox", { name: "Comment" }).fill("飛車先を伸ばす");
  await checkAccessibility(page);
  await page.reload();
  await stands(page, "8e", "p");

  await press(page, "Export");
  await page.getByRole("combobox", { name: "Record" }).selectOption("kif");
  const text = new TextDecoder("shift_jis", { fatal: true }).decode((await download(page, "Download")).buffer);
  const expected = [
    "先手：先手の表",
    "*角道を開ける",
    "( 0:03/00:00:03)",
    "5 ４五角打",
    "6 投了",
    "変化：2手",
    "4 ８五歩(84)",
    "*飛車先を伸ばす",
    "変化：3手",
    "3 ２六歩(27)",
  ];
  assert.deepEqual(
    expected.filter((part) => !text.includes(part)),
    [],
    text,
  );
  assert.equal((await download(page, "PNG")).buffer.subarray(1, 4).toString(), "PNG");

  const other = await visit(await page.getByRole("textbox", { name: "Link to this position" }).inputValue());
  await stands(other, "8e", "p");
});

browserTest("a position is made in the editor, refused while it is faulty, and solved", async ({ visit }) => {
  const page = await visit("#/editor");
  await press(page, "Clear board");
  const palette = page.getByRole("group", { name: "Pieces", exact: true });
  const put = async (name, ...places) => {
    await palette.getByRole("button", { name, exact: true }).click();
    for (const each of places) await place(page, each).click();
  };
  await put("Gote's king", "5a", "1a");
  await page.locator(".fault li").waitFor();
  assert.ok(await page.getByRole("button", { name: "Study", exact: true }).isDisabled());
  await press(page, "Shogi");
  await page.reload();
  await stands(page, "1a", "k");
  await put("Sente's pawn", "9i");
  await press(page, "Undo");
  await press(page, "Remove");
  await place(page, "1a").click();
  await page.getByRole("switch", { name: "The defender holds the rest" }).check();
  await page.locator('[data-place="*p"][data-count="18"]').waitFor();
  await put("Sente's pawn", "5e");
  await put("Sente's gold", "*G");
  await press(page, "Move");
  await place(page, "5e").dragTo(place(page, "5c"));
  await place(page, "5c").click({ clickCount: 2 });
  await stands(page, "5c", "+P");
  await choose(page, "Sente");
  await checkAccessibility(page);
  await press(page, "Study");
  await page.locator('.study [data-position="4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"]').waitFor();
  await tab(page, "Mate");
  await press(page, "Find a mate");
  await sees(page, "Mate in 1");
  await press(page, "Play through");
  await sees(page, "Sente wins · Checkmate", ".situation");
  await sees(page, "Mate in 1", ".solver");
  await press(page, "To the start");
  await stands(page, "5b", null);
  await play(page, "G*4b");
  await page.locator(".solver h2").waitFor({ state: "detached" });

  await page.goto(page.url().replace(/#.*/, at("study", "shogi", "4k4/9/4+P4/9/9/9/9/9/9 b G 41 moves G*5b")));
  await sees(page, /^41 G\*5b/, ".move");
});

browserTest("the engine's lines come with arrows, and lines are promoted and deleted", async ({ visit }) => {
  const page = await visit(at("study", "chess-battle", "startpos moves d3d4"));
  await page.getByRole("switch", { name: "Engine" }).check();
  await page.locator(".arrow.best").waitFor();
  await page.locator(".line:enabled").nth(2).click();
  await listed(page, 2);
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await press(page, "To the start");
  await stands(page, "d3", "S");
  await play(page, "e3e4");
  await page.locator(".variation [aria-current]").waitFor();
  await press(page, "Make main line");
  assert.deepEqual(await movesIn(page, ".moves > .move"), ["e3e4"]);
  await press(page, "Delete from here");
  await listed(page, 2);
  assert.equal(await page.locator(".variation").count(), 0);
});

browserTest("the library imports, searches and explores games", async ({ visit }) => {
  const page = await visit("#/library");
  await sees(page, "No games yet");
  await upload(page, "Import games", KIF);
  await sees(page, "Imported 1 game", "#toasts");
  await hand(page, "drop", "position startpos moves 7g7f 8c8d 2g2f");
  await sees(page, "3 moves", ".games");
  await checkAccessibility(page);
  await page.getByLabel("Player").fill("のソ");
  await page.locator(".games li:only-child", { hasText: "5 moves" }).waitFor();
  await follow(page, "先手の表");
  await tab(page, "Explorer");
  await page
    .getByRole("row", { name: /P-7f 2/ })
    .getByRole("button")
    .click();
  await page
    .getByRole("row", { name: /P-8d 1/ })
    .getByRole("button")
    .click();
  await page.getByRole("row", { name: /P-2f 1/ }).waitFor();
  await checkAccessibility(page);
  await follow(page, "Games with this position");
  await page.locator(".games li:only-child", { hasText: "3 moves" }).waitFor();
});

browserTest("pasted text opens in the study, and bad text says what is wrong and loses nothing", async ({ visit }) => {
  const page = await visit("#/");
  await hand(page, "paste", "position startpos moves 2g2f 8c8d");
  await listed(page, 2);
  await hand(page, "paste", "position startpos moves 2g2e");
  await sees(page, "2g2e", "#toasts");
  await listed(page, 2);
});
