// A second copy of a student's work in IndexedDB. Only a SCORM package keeps one: it shares its web storage with
// the course, and Moodle empties that at every sign-in.
import { openDB } from "idb";

const STORE = "items";
/** Some browsers never answer, and the page must still open. */
const PATIENCE_MS = 10_000;

/** @type {{database: import("idb").IDBPDatabase, owner: string} | undefined} */
let backup;

/**
 * Puts back what web storage has lost, and from then on copies each change.
 * @param {string} owner The part of a key by which this student's items are known.
 * @returns {Promise<unknown>}
 */
export function restoreBackup(owner) {
  const givingUp = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([restore(owner).catch(() => {}), givingUp]);
}

/** @param {string} owner */
async function restore(owner) {
  const database = await openDB("guess-four-backup", 1, { upgrade: (created) => created.createObjectStore(STORE) });
  backup = { database, owner };
  for (const key of Object.keys(localStorage)) backUp(key, localStorage[key]);
  for (const key of /** @type {string[]} */ (await database.getAllKeys(STORE))) {
    if (key.includes(owner) && !(key in localStorage)) localStorage.setItem(key, await database.get(STORE, key));
  }
}

/**
 * @param {string} key
 * @param {string} [value] Without one, the item has been removed.
 */
export function backUp(key, value) {
  if (!backup || !key.includes(backup.owner)) return;
  const writing = value === undefined ? backup.database.delete(STORE, key) : backup.database.put(STORE, value, key);
  writing.catch(() => {});
}
