// Installs the service worker when the network is quiet, and offers its updates.
/* global isSingleFile, loadWorker */
/* exported precacheAfter, loadBeforePrecache, onUpdateReady, applyUpdate */

/** Longer than the wait for a game's first move. */
const QUIET_MS = 4500;

let precacheTimer = 0;
/** @type {[name: string, build: string][]} */
const wantedWorkers = [];
/** @type {ServiceWorkerRegistration | undefined} */
let offlineRegistration;
/** @type {() => void} */
let announceUpdate = () => {};

/** @param {Promise<unknown>} download */
function precacheAfter(download) {
  clearTimeout(precacheTimer);
  const wait = () => {
    clearTimeout(precacheTimer);
    // Without a service worker, as in a frame with storage blocked, the site simply needs the network.
    precacheTimer = window.setTimeout(() => registerServiceWorker().catch(() => {}), QUIET_MS);
  };
  download.then(wait, wait);
}

/**
 * A reader who presses Start only later then has nothing left to download.
 * @param {string} name
 * @param {string} build
 */
function loadBeforePrecache(name, build) {
  wantedWorkers.push([name, build]);
}

async function registerServiceWorker() {
  if (offlineRegistration || isSingleFile()) return;
  await Promise.all(wantedWorkers.splice(0).map((wanted) => loadWorker(...wanted)));
  const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  offlineRegistration = registration;
  const check = () => registration.waiting && registration.active && navigator.serviceWorker.controller && announceUpdate();
  const follow = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", follow);
  follow();
  check();
  // An installed app can stay open for weeks without a reload.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** @param {() => void} listener */
function onUpdateReady(listener) {
  announceUpdate = listener;
  if (offlineRegistration?.waiting && navigator.serviceWorker.controller) listener();
}

function applyUpdate() {
  // If nothing is waiting, another tab has taken the update already.
  if (!offlineRegistration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  offlineRegistration.waiting.postMessage("take-over");
}
