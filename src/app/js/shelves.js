// What Mark keeps of each class, as texts in IndexedDB. It knows nothing of their format.
import { openDB } from "idb";

const STORE = "texts";

/**
 * It stays open, so that a write is on its way before a reload can cut it off.
 * @type {Promise<import("idb").IDBPDatabase> | undefined}
 */
let opened;
const database = () => (opened ??= openDB("guess-four-marking", 1, {
  upgrade: (created) => void created.createObjectStore(STORE),
  terminated: () => void (opened = undefined),
}));
const under = (/** @type {string} */ prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** @param {string} prefix Of their keys. */
export async function readTexts(prefix) {
  return (await database()).getAll(STORE, under(prefix));
}

/** @param {string[]} rows A key and its text, in turn. With no text, all under that prefix are deleted. */
export async function writeTexts(rows) {
  const transaction = (await database()).transaction(STORE, "readwrite");
  /** @type {Promise<unknown>[]} */
  const writes = [transaction.done];
  for (let index = 0; index < rows.length; index += 2) {
    const [key, text] = rows.slice(index, index + 2);
    writes.push(text ? transaction.store.put(text, key) : transaction.store.delete(under(key)));
  }
  transaction.commit();
  await Promise.all(writes);
}
