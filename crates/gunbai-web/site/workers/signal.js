// How a search learns that it is to stop. `searcher.js` has the other end, and the reason.

/** Each look is a trip to the browser's own process, during which the search stands still. */
const LOOK_GAP_MS = 40;

/** @type {(address: string) => boolean} */
function isReadable(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Where a blob cannot be read this way at all, a search is stopped by ending its worker. */
const works = isReadable(URL.createObjectURL(new Blob(["go on"])));

/** @type {(address: string) => () => boolean} A test, cheap to repeat, of whether `address` has been revoked. */
export function stopSignal(address) {
  let [due, stopped] = [0, false];
  return () => {
    if (stopped || !works || performance.now() < due) return stopped;
    stopped = !isReadable(address);
    due = performance.now() + LOOK_GAP_MS;
    return stopped;
  };
}
