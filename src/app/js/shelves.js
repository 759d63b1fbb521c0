// What Mark keeps of each class, as texts in IndexedDB. It knows nothing of their format.
import { openDB } from "idb";

const STORE = "texts";

const begin = () => openDB("guess-four-marking", 1, { upgrade: (created) => void created.createObjectStore(STORE) });
const under = (/** @type {string} */ prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** @param {string} prefix Of their keys. */
export async function readTexts(prefix) {
  const database = await begin();
  return database.getAll(STORE, under(prefix)).finally(() => database.close());
}

/**
 * @param {string[]} rows A key and its text, in turn. With no text, all under that prefix are deleted.
 */
export async function writeTexts(rows) {
  const database = await begin();
  const { store, done } = database.transaction(STORE, "readwrite");
  database.close();
  const writes = [];
  for (let index = 0; index < rows.length; index += 2) {
    const [key, text] = rows.slice(index, index + 2);
    writes.push(text ? store.put(text, key) : store.delete(under(key)));
  }
  await Promise.all([...writes, done]);
}
