// The game's files live in Emscripten's memory, and each is mirrored to the browser when it is written:
//   /data/tokens  sessionStorage, so that each tab is a player of its own and keeps its body over a reload
//   /data         localStorage, whose writes are done at once and reach the other tabs
//   /cache        IndexedDB, which has room for maps

/** @typedef {import('./gridfire.js').FileSystem} FileSystem */
/** @typedef {{path: string, bytes: Uint8Array, time: number}} CachedFile */

const prefix = 'gridfire:';
/** A tab that closes leaves its tokens under this key, for the next tab that opens. */
const spareTokens = 'gridfire-spare-tokens';
const noSpaceLeft = 51;
const longestCacheWait = 1000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** Reads the cache. One that is forbidden, broken or slow is just empty.
 * @returns {Promise<{database?: IDBDatabase, files: CachedFile[]}>} */
export function openCache() {
  const read = async () => {
    const request = indexedDB.open('gridfire', 1);
    request.onupgradeneeded = () => request.result.createObjectStore('files', {keyPath: 'path'});
    const database = await answerTo(request);
    return {database, files: await answerTo(database.transaction('files').objectStore('files').getAll())};
  };
  const patience = new Promise(resolve => setTimeout(resolve, longestCacheWait, {files: []}));
  return Promise.race([read().catch(() => ({files: []})), patience]);
}

/** @param {FileSystem} files @param {string} path @param {string | Uint8Array} content */
function put(files, path, content) {
  files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  files.writeFile(path, content);
}

/** @param {Storage} store */
const entriesOf = store => Object.entries(store).filter(([key]) => key.startsWith(prefix));

/** Calls `changed` for each file that appears or goes. The game writes a file by renaming a finished draft.
 * @param {FileSystem} files @param {(path: string, bytes?: Uint8Array) => void} changed */
function watch(files, changed) {
  const {rename, unlink} = files;
  files.rename = (from, to) => {
    changed(to, files.readFile(from));
    rename(from, to);
    changed(from);
  };
  files.unlink = path => {
    unlink(path);
    changed(path);
  };
}

/** @param {FileSystem} files @param {Awaited<ReturnType<typeof openCache>>} cache */
export function mirrorCache(files, {database, files: cached}) {
  for (const {path, bytes, time} of cached) {
    put(files, path, bytes);
    files.utime(path, time, time);
  }
  watch(files, (path, bytes) => {
    if (!database || !path.startsWith('/cache/')) return;
    try {
      const store = database.transaction('files', 'readwrite').objectStore('files');
      if (bytes) store.put({path, bytes, time: Date.now()});
      else store.delete(path);
    } catch (error) {
      console.warn('A map was not kept.', error);
    }
  });
}

function inheritTokens() {
  const spare = localStorage.getItem(spareTokens);
  const own = entriesOf(sessionStorage);
  if (spare === null || (own.length > 0 && JSON.stringify(own.sort()) !== spare)) return;
  localStorage.removeItem(spareTokens);
  for (const [key, text] of JSON.parse(spare)) sessionStorage.setItem(key, text);
}

/** Throws if the browser forbids the page to store anything. @param {FileSystem} files */
export function mirrorData(files) {
  inheritTokens();
  addEventListener('pagehide', () => {
    const own = entriesOf(sessionStorage);
    if (own.length > 0) localStorage.setItem(spareTokens, JSON.stringify(own.sort()));
  });

  for (const [key, text] of [localStorage, sessionStorage].flatMap(entriesOf)) put(files, key.slice(prefix.length), text);
  addEventListener('storage', ({key, newValue}) => {
    if (key?.startsWith(prefix) && newValue !== null) put(files, key.slice(prefix.length), newValue);
  });
  watch(files, (path, bytes) => {
    if (!path.startsWith('/data/')) return;
    const store = path.startsWith('/data/tokens/') ? sessionStorage : localStorage;
    try {
      if (bytes) store.setItem(prefix + path, new TextDecoder().decode(bytes));
      else store.removeItem(prefix + path);
    } catch {
      throw new files.ErrnoError(noSpaceLeft);
    }
  });
}
