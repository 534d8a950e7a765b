// Keeps one whole version of the site, and serves that. A new version is used only once all of it has come.
// `cargo xtask site` defines BUILD above this file's text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Other copies of the site on this origin have caches of their own. */
const PREFIX = `gunbai ${scope} `;
const CACHE = PREFIX + BUILD.version;

/** A visitor who is playing meanwhile keeps most of the browser's connections. */
const AT_ONCE = 3;

/** @type {(address: string, options: RequestInit) => Promise<Response>} */
async function fetchWhole(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  // A browser refuses to navigate to an answer that was redirected.
  return new Response(await response.blob(), {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
}

async function install() {
  // Some hosts add to a page's HTML, so the page is known by the version that it names, not by a checksum.
  const page = await fetchWhole(scope, { cache: "reload" });
  if (!(await page.clone().text()).includes(BUILD.version)) throw new Error("index.html is of another version");
  const cache = await caches.open(CACHE);
  const left = Object.entries(BUILD.files);
  const keepSome = async () => {
    for (let file = left.pop(); file; file = left.pop()) {
      const [path, integrity] = file;
      const fresh = () => fetchWhole(path, { integrity, cache: "reload" });
      await cache.put(path, await fetchWhole(path, { integrity }).catch(fresh));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepSome));
  await cache.put(scope, page);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @type {(request: Request) => Promise<Response>} */
async function serve(request) {
  const { origin, pathname } = new URL(request.url);
  const address = (origin + pathname).replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", ({ data }) => data === "take-over" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(serve(event.request));
});
