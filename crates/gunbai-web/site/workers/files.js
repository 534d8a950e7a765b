// The files that the app needs: the WebAssembly module, networks and puzzles.

/** The site's own folder, and this version's inside it. */
export const SITE = new URL("../..", import.meta.url);
export const VERSION = new URL("..", import.meta.url);

/**
 * A file's content. Each is stored gzipped, since a plain file server compresses nothing.
 * @param {string} name
 * @returns {Promise<ReadableStream<Uint8Array>>}
 */
async function unzipped(name) {
  // With these options, the request is the same as that of a `<link rel="preload">`.
  const address = new URL(`data/${name}.gzip`, VERSION);
  const { ok, status, body } = await fetch(address, { mode: "no-cors", credentials: "include" });
  if (!ok || !body) throw new Error(`${name} could not be loaded (${status})`);
  return body.pipeThrough(new DecompressionStream("gzip"));
}

/** @type {(name: string) => Promise<Uint8Array>} */
export const load = async (name) => new Uint8Array(await new Response(await unzipped(name)).arrayBuffer());

/** @returns {Promise<WebAssembly.Module>} */
export async function compile() {
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(await unzipped("gunbai.wasm"), { headers }));
}
