// What only the static site has to do.

import assert from "node:assert/strict";

import {
  PHONE,
  at,
  checkAccessibility,
  checkFits,
  download,
  follow,
  listed,
  play,
  press,
  ready,
  sees,
  siteTest,
  stands,
  startGame,
  upload,
} from "./support/index.js";

/** Waits until the whole site is kept for offline use. */
const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

const versionOf = (page) => page.evaluate(() => document.scripts[0].src.split("/").at(-4));

siteTest("after one visit the site plays, teaches and solves offline, also after a reload", async ({ host, visit }) => {
  const page = await visit("#/");
  await installed(page);
  host.kill();
  await play(page, "7g7f");
  await listed(page, 2);
  await page.reload();
  await listed(page, 2);
  await page.goto(`${host.address}index.html?from=bookmark#/?variant=chess-battle`);
  await play(page, "d3d4");
  await listed(page, 2);
  await follow(page, "Learn");
  await follow(page, /^Mate in 1/);
  await ready(page);
  await press(page, "Hint");
  await page.locator(".arrow.good").waitFor();
});

siteTest("the site can be installed as an app", async ({ visit }) => {
  const page = await visit("#/", { persistent: true });
  await installed(page);
  const devtools = await page.context().newCDPSession(page);
  assert.deepEqual((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
});

siteTest("networks and puzzles are loaded when first needed", async ({ host, visit }) => {
  const page = await visit("#/", { serviceWorkers: "block" });
  const loaded = () => host.requests.flatMap((name) => /\/data\/(.*)\.gzip/.exec(name)?.[1] ?? []);
  await ready(page);
  assert.deepEqual(loaded(), ["gunbai.wasm"]);
  await play(page, "7g7f");
  await listed(page, 2);
  assert.deepEqual(loaded(), ["gunbai.wasm", "shogi.nnue"]);
  await follow(page, "Learn");
  await sees(page, "Mate in 1");
  assert.ok(loaded().includes("shogi.tsv"));
});

siteTest("a new version replaces the old one whole, in every tab, and keeps the data", async ({ host, visit }) => {
  const page = await visit("#/");
  await startGame(page, "Friend here");
  await play(page, "7g7f");
  await listed(page, 1);
  await installed(page);
  const other = await visit("#/library", { beside: page });
  const first = host.version;
  /** Looks for a new version, and tells how its installing ends. */
  const check = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((changed) => installing.addEventListener("statechange", changed));
      return installing.state;
    });

  host.publish("second");
  const module = "second/data/gunbai.wasm.gzip";
  const whole = host.files.get(module);
  host.files.set(module, whole.subarray(0, 1000));
  assert.equal(await check(), "redundant");
  host.files.set(module, whole);
  assert.equal(await check(), "installed");

  await page.reload();
  await listed(page, 1);
  assert.equal(await versionOf(page), first);
  await sees(other, "A new version is ready", "#notices");
  await checkAccessibility(other);
  await Promise.all([page.waitForEvent("load"), other.waitForEvent("load"), press(other, "Update")]);
  assert.deepEqual([await versionOf(page), await versionOf(other)], ["second", "second"]);
  await play(page, "3c3d");
  await listed(page, 2);
  assert.deepEqual(await page.evaluate(() => caches.keys()), [`gunbai ${host.address} second`]);
  // Chromium itself logs the file that was cut short.
  for (const tab of [page, other]) tab.problems = tab.problems.filter((problem) => !problem.includes("integrity"));
});

siteTest(
  "a tab of another version says why it waits, and goes on when the first is closed",
  async ({ host, visit }) => {
    const first = await visit("#/", { serviceWorkers: "block" });
    await startGame(first, "Friend here");
    await play(first, "7g7f");
    await listed(first, 1);
    host.publish("second");
    const second = await visit(first.url(), { beside: first, waits: false });
    await sees(second, "Another tab of Gunbai has the library", "#notices");
    await first.close();
    await listed(second, 1);
    assert.equal(await second.locator(".banner").count(), 0);
  },
);

siteTest("where storage is refused, the page says so, plays, and still makes a backup", async ({ host, visit }) => {
  // A browser gives no storage to a site on plain HTTP, unless its name is loopback's.
  const page = await visit(host.address.replace("127.0.0.1", "plain.test"), PHONE);
  await sees(page, "The library cannot be kept in this browser", "#notices");
  await play(page, "7g7f");
  await listed(page, 2);
  await checkFits(page);
  await checkAccessibility(page);
  const backup = await download(page, "Backup");

  const elsewhere = await visit("#/library");
  await upload(elsewhere, "Restore", backup);
  await sees(elsewhere, "Games in progress: 1", "#toasts");
});

siteTest("when storage fills up, the page says so and plays on, and what was stored stays", async ({ host, visit }) => {
  const page = await visit("#/", { persistent: true, serviceWorkers: "block" });
  await startGame(page, "Friend here");
  await play(page, "7g7f");
  await listed(page, 1);
  const game = page.url();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: host.origin, quotaSize: 1 });

  await follow(page, "Library");
  const record = `手合割：平手\n手数----指手--\n1 ２六歩(27)\n${`*${"long ".repeat(200)}\n`.repeat(4000)}`;
  await upload(page, "Import games", { name: "long.kifu", mimeType: "text/plain", buffer: Buffer.from(record) });
  await sees(page, "storage is full", "#notices");
  await sees(page, "Imported 1 game", "#toasts");
  await page.goto(game);
  await play(page, "3c3d");
  await listed(page, 2);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin: host.origin });
  await page.reload();
  await listed(page, 1);
  await stands(page, "7f", "P");
  assert.equal(await page.locator(".banner").count(), 0);
});

siteTest("a search holds up no move, and is stopped without ending its worker", async ({ host, visit }) => {
  const page = await visit(at("study", "shogi", "startpos"), { serviceWorkers: "block" });
  const started = () => host.requests.filter((name) => name.endsWith("shogi.nnue.gzip")).length;
  await page.getByRole("switch", { name: "Engine" }).check();
  for (const [index, move] of ["7g7f", "3c3d", "2g2f"].entries()) {
    // Each of these analyses would go on for ten minutes.
    await page.locator(".line:enabled").first().waitFor();
    await play(page, move);
    await listed(page, index + 1);
  }
  await page.locator(".line:enabled").first().waitFor();
  assert.equal(started(), 1);
});

siteTest("the site says that games by link and outside engines need the program", async ({ visit }) => {
  const page = await visit("#/");
  await sees(page, "Games by link and outside engines need the Gunbai program");
  assert.ok(await page.getByRole("radio", { name: "Friend by link" }).isDisabled());
});
