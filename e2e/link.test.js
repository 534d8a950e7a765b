import assert from "node:assert/strict";

import {
  SHORT_GAME,
  checkAccessibility,
  listed,
  place,
  play,
  press,
  sees,
  serverTest,
  stands,
  startGame,
} from "./support/index.js";

const NAME = "<img src=x> & 'Aya'";

serverTest("two browsers play by link, one reloading, while a third watches", async ({ visit }) => {
  const host = await visit("#/");
  await startGame(host, "Friend by link");
  await sees(host, "works on this computer only");
  await checkAccessibility(host);
  const friend = await visit(await host.getByRole("textbox", { name: "Link for your friend" }).inputValue());
  await press(friend, "Your name");
  await friend.getByRole("textbox", { name: "Name" }).fill(NAME);
  await press(friend, "Save");
  await sees(host, NAME, ".seat.above");

  await press(host, "Invite");
  const spectator = await visit(await host.getByRole("textbox", { name: "Link for spectators" }).inputValue());
  await press(host, "Close");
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

  await press(friend, "Rematch");
  await press(host, "Accept");
  await play(friend, "2g2f");
  await stands(host, "2f", "P");
  await listed(host, 1);
});

serverTest(
  "with --host, the owner's key leaves the address bar, and a guest gets only their seat",
  async ({ server, visit }) => {
    const owner = await visit(server.address);
    assert.doesNotMatch(owner.url(), /key=/);
    await startGame(owner, "Friend by link");
    const guest = await visit(await owner.getByRole("textbox", { name: "Link for your friend" }).inputValue());
    await play(owner, "7g7f");
    await play(guest, "3c3d");
    await listed(owner, 2);
    assert.equal(await guest.getByRole("link").count(), 0);
    await guest.goto(`${server.origin}/#/library`);
    await sees(guest, "by invitation");
  },
  ["--host", "127.0.0.1"],
);
