// The kinds of browser test. Each gets:
// - `host`, the fresh server or static site under test;
// - `server`, a fresh server in any case, which is the host in a test of the server;
// - `visit(hash or address, options)`, which opens a new browser. See `open` for the options.
// A failure leaves a screenshot of each page in test-results/.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, open } from "./browser.js";
import { ROOT, Server } from "./server.js";
import { Site } from "./site.js";

/** One Chromium serves a whole file of tests. */
let browser;
after(async () => (await browser)?.close());

function define(name, body, { onSite, serverOptions = [] }) {
  test(name, async (context) => {
    const server = await Server.start(context, ...serverOptions);
    const host = onSite ? await Site.start(context) : server;
    const pages = [];
    const visit = async (where, options) => {
      pages.push(await open(await (browser ??= launch()), new URL(where, host.address).href, options));
      return pages.at(-1);
    };
    try {
      await body({ host, server, visit, context });
      assert.deepEqual(
        pages.flatMap((page) => page.problems),
        [],
      );
    } catch (error) {
      for (const [index, page] of pages.entries()) {
        page.problems.forEach((problem) => context.diagnostic(problem));
        const path = join(ROOT, "test-results", `${name.replace(/\W+/g, "-")}-${index}.png`);
        if (!page.isClosed()) await page.screenshot({ path });
      }
      throw error;
    } finally {
      await Promise.all([...new Set(pages.map((page) => page.context()))].map((profile) => profile.close()));
    }
  });
}

/** A test of what needs the server, which is started with these options. */
export const serverTest = (name, body, serverOptions) => define(`server: ${name}`, body, { serverOptions });

export const siteTest = (name, body) => define(`site: ${name}`, body, { onSite: true });

/** A test that runs against both. */
export function browserTest(name, body) {
  serverTest(name, body);
  siteTest(name, body);
}
