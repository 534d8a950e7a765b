// Installs the service worker, which keeps the site for offline use, and offers a new version when one has come.

/** An installed app may stay open for weeks, so it looks again when it comes to the front. */
const CHECK_GAP_MS = 60 * 60 * 1000;

let watching = false;

/** @param {(accept: () => void) => void} offer Called when a new version is whole and waits. */
export async function watchForUpdates(offer) {
  if (watching) return;
  watching = true;
  /** @type {ServiceWorkerRegistration | undefined} */
  let registration;
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Without HTTPS, or where site data is blocked, the site works online only.
  }
  if (!registration) return;
  const own = registration;
  const { serviceWorker } = navigator;

  /** @type {(worker: ServiceWorker) => boolean} Whether it serves other files than this page was loaded from. */
  const supersedes = (worker) => own.active !== null && own.active !== worker;
  /** @param {ServiceWorker | null} worker */
  const follow = (worker) => {
    if (!worker || !supersedes(worker)) return;
    const step = () => {
      if (worker.state === "installed") offer(() => worker.postMessage("take-over"));
      // The old files are about to go, so every tab changes over, whichever of them accepted.
      if (worker.state === "activating") location.reload();
    };
    worker.addEventListener("statechange", step);
    step();
  };
  follow(own.waiting);
  follow(own.installing);
  own.addEventListener("updatefound", () => follow(own.installing));

  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || !serviceWorker.controller || Date.now() - checked < CHECK_GAP_MS) return;
    checked = Date.now();
    own.update().catch(() => {});
  });
}
