// A plain file server for the built site: on loopback, under a sub-path, with no headers but a media type.

import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";

import { ROOT } from "./server.js";

const FOLDER = process.env.GUNBAI_SITE ?? join(ROOT, "target", "site");
const SUB_PATH = "/club/shogi/";
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The contents of the built site's files, by path. */
export function siteFiles() {
  const paths = readdirSync(FOLDER, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(FOLDER, path).replaceAll("\\", "/"), readFileSync(path)]));
}

export class Site {
  /** What is served. A test may change it. */
  files = siteFiles();
  /** The path of every request so far. */
  requests = [];
  /** Sends a file's content. The benchmark sends it slowly. */
  send = (response, content) => response.end(content);
  #server = createServer((request, response) => {
    const { pathname } = new URL(request.url, this.origin);
    const name = pathname.startsWith(SUB_PATH) && (pathname.slice(SUB_PATH.length) || "index.html");
    this.requests.push(name);
    if (!this.files.has(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": MEDIA_TYPES[extname(name)] ?? "application/octet-stream" });
    return this.send(response, this.files.get(name));
  });

  /** Starts a file server that ends with the test. */
  static async start(test) {
    const site = new Site();
    test.after(() => site.kill());
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    site.origin = `http://127.0.0.1:${site.#server.address().port}`;
    site.address = site.origin + SUB_PATH;
    return site;
  }

  /** The name of the folder that holds this version's files. */
  get version() {
    return /"version":"(\w+)"/.exec(this.files.get("service-worker.js"))[1];
  }

  /** Serves the same site as another version would be served: in another folder, with the old one gone. */
  publish(version) {
    const old = this.version;
    const renamed = [...this.files].map(([name, content]) =>
      ["index.html", "service-worker.js"].includes(name)
        ? [name, String(content).replaceAll(old, version)]
        : [name.replace(old, version), content],
    );
    this.files = new Map(renamed);
  }

  kill() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
