// A record as text that fits in an address: a version, a dot, and the record deflated (zlib) in base64url.

/** Version 1 holds a PGN-style record. Links outlive releases, so a version's meaning never changes. */
const VERSION = 1;

/** The most characters of a packed record. */
export const LONGEST_PACKED = 32_000;
/** The most bytes of the record itself, which a short text could otherwise unfold into without bound. */
export const LARGEST_RECORD = 256 * 1024;

/**
 * @param {string} record
 * @returns {Promise<string | null>} Null if the record is over a limit.
 */
export async function pack(record) {
  const plain = new Blob([record]);
  if (plain.size > LARGEST_RECORD) return null;
  const bytes = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  const packed = `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return packed.length > LONGEST_PACKED ? null : packed;
}

/**
 * @param {string} packed
 * @returns {Promise<Blob | "damaged" | "newer" | "too-large">} The record, or why there is none.
 */
export async function unpack(packed) {
  const [, version, data] = /^([1-9]\d*)\.(.*)$/s.exec(packed) ?? [];
  if (!version) return "damaged";
  if (Number(version) > VERSION) return "newer";
  if (packed.length > LONGEST_PACKED) return "too-large";
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const parts = [];
    for (let size = 0; size <= LARGEST_RECORD;) {
      const { done, value } = await reader.read();
      if (done) return new Blob(parts);
      parts.push(value);
      size += value.length;
    }
    return "too-large";
  } catch {
    return "damaged";
  }
}
