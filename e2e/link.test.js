import assert from "node:assert/strict";

import {
  SHORT_GAME,
  checkAccessibility,
  closeDialog,
  download,
  listed,
  place,
  play,
  press,
  ready,
  sees,
  serverTest,
  stands,
  startGame,
} from "./support/index.js";
import { checkInView } from "./support/phones.js";
import { Line } from "./support/proxy.js";

const NAME = "<img src=x> & 'Aya'";

const invitationOf = (page) => page.getByRole("textbox", { name: "Link for your friend" }).inputValue();

serverTest("two browsers play by link, one reloading, while a third watches", async ({ visit }) => {
  const host = await visit("#/");
  await startGame(host, "Friend by link");
  await sees(host, "works on this computer only");
  await checkAccessibility(host);
  const friend = await visit(await invitationOf(host));
  await friend.getByRole("textbox", { name: "Your name" }).fill(NAME);
  await checkAccessibility(friend);
  await press(friend, "Join");
  await sees(host, NAME, ".seat.above");

  await press(host, "Invite");
  const spectator = await visit(await host.getByRole("textbox", { name: "Link for spectators" }).inputValue());
  await closeDialog(host);
  await place(spectator, "7g").click();
  assert.equal(await spectator.locator(".target").count(), 0);

  for (const [index, move] of SHORT_GAME.entries()) {
    await play([host, friend][index % 2], move);
    if (index !== 2) continue;
    await friend.reload();
    await stands(friend, "2b", "+B");
    await listed(friend, 3);
    await press(friend, "Offer draw");
    await sees(host, `${NAME} offers a draw`);
    await press(host, "Decline");
  }
  await sees(host, "You win!");
  await sees(friend, "You lose");
  await sees(spectator, "Sente wins");

  await friend.getByRole("button", { name: "Rematch" }).dblclick();
  await press(host, "Accept");
  await play(friend, "2g2f");
  await stands(host, "2f", "P");
  await listed(host, 1);
});

serverTest(
  "with --host, the owner's key leaves the address bar, and a guest gets only their seat and its game",
  async ({ server, visit }) => {
    const owner = await visit(server.address);
    assert.doesNotMatch(owner.url(), /key=/);
    await startGame(owner, "Friend by link");
    const guest = await visit(await invitationOf(owner));
    await press(guest, "Join");
    await play(owner, "7g7f");
    await play(guest, "3c3d");
    await listed(owner, 2);
    assert.equal(await guest.getByRole("link").count(), 0);
    await press(guest, "Resign");
    await guest.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
    assert.match(String((await download(guest, "Save the game")).buffer), /７六歩.*３四歩.*先手の勝ち/s);
    await guest.goto(`${server.origin}/#/library`);
    await sees(guest, "by invitation");
  },
  ["--host", "127.0.0.1"],
);

serverTest("on phones, a move made on a silent line shows as unsent and is sent again", async (test) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const host = await test.visit("#/", phone);
  await host.getByText("More options").click();
  await host.getByLabel("Your name").fill("Boris");
  await host.getByLabel("Clock").selectOption("10,30,0");
  await startGame(host, "Friend by link");
  const invitation = await invitationOf(host);
  await checkInView(host, ".prompt input");

  const check = await test.visit(invitation, { beside: host });
  await sees(check, "You are invited to play Gote");
  assert.equal(await check.getByRole("textbox", { name: "Your name" }).inputValue(), "");
  assert.equal(await check.locator(".clock.running").count(), 0);
  await check.close();

  const line = await Line.start(test.context, test.server);
  const friend = await test.visit(line.origin + "/" + new URL(invitation).hash, phone);
  await checkInView(friend, ".prompt button");
  await press(friend, "Join");
  await play(host, "7g7f");
  await ready(friend);
  line.cut();
  await play(friend, "3c3d");
  await sees(friend, /Reconnecting.*not sent yet/, ".headline");
  await friend.locator('.unsent [data-place="3d"][data-piece="p"]').waitFor();
  await listed(host, 1);
  line.mend();
  await listed(host, 2);
  await listed(friend, 2);

  await press(friend, "Offer draw");
  await sees(host, "offers a draw");
  await checkInView(host, ".offer button");
  await press(friend, "Withdraw");
  await sees(host, "The offer was withdrawn", "#toasts");
  // Chromium itself logs each try to connect that failed.
  friend.problems = friend.problems.filter((problem) => !problem.startsWith("WebSocket connection"));
});
