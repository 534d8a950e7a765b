// Finds out that a line has gone silent, which a browser may take minutes to notice.

/** Beats are counted rather than time, so that a page that was itself asleep or busy does not blame the line. */
const BEAT_MS = 1000;
const SILENT_BEATS = 4;
/** A connection takes several round trips to open. */
const OPENING_BEATS = 8;

/** What the page asks, and what the server answers. */
const PING = "ping";
export const PONG = "pong";

/**
 * Asks for a sign of life while `socket` is quiet.
 * @param {WebSocket} socket
 * @param {() => void} onsilence Called once, if none comes.
 * @param {AbortSignal} signal
 */
export function watchLine(socket, onsilence, signal) {
  let beatsLeft = OPENING_BEATS;
  const timer = setInterval(() => {
    if (--beatsLeft === 0) onsilence();
    else if (socket.readyState === WebSocket.OPEN) socket.send(PING);
  }, BEAT_MS);
  socket.addEventListener("message", () => (beatsLeft = SILENT_BEATS), { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}
