import {GameClipboard} from '../../platform/web/clipboard.js';
import {EventQueue} from '../../platform/web/events.js';
import * as gamepads from '../../platform/web/gamepads.js';
import {Keyboard} from '../../platform/web/keyboard.js';
import {listenToPointers} from '../../platform/web/pointers.js';
import {GameScreen} from '../../platform/web/screen.js';
import {Sound} from '../../platform/web/sound.js';
import * as text from '../../platform/web/text.js';
import * as files from './files.js';
import instantiate from './gridfire.js';
import {Loop} from './loop.js';
import {Network} from './network.js';
import {Notice} from './notice.js';
import {mirrorCache, mirrorData, openCache} from './storage.js';

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

const notice = new Notice(element('notice'));

/** @param {unknown} error */
const wordsOf = error => String(error instanceof Error ? error.message : error);

/** Compiles the game while it downloads, and moves the progress bar. */
async function download() {
  const response = await fetch(new URL('gridfire.wasm', import.meta.url));
  if (!response.ok) throw new Error(`The server answers with error ${response.status}. It may have been upgraded.`);
  const count = async () => {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.clone().body).getReader();
    for (let bytes = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
      notice.showProgress(bytes += piece.value.length);
    }
  };
  return (await Promise.all([count(), WebAssembly.compileStreaming(response)]))[1];
}

/** @param {object} glue This is what the game's C++ calls. @returns {Promise<import('./gridfire.js').GameModule>} */
async function load(glue) {
  const code = await download();
  return new Promise((resolve, reject) => {
    instantiate({
      glue,
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(code, imports).then(done).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

/** @param {import('./gridfire.js').PageGame} game */
function openLink(game) {
  const problem = game.openLink(location.href);
  if (!problem) return notice.hide();
  notice.show('This link does not work', problem, 'Go to the menu', () => {
    history.replaceState(null, '', '.');
    notice.hide();
  });
}

/** @param {unknown} error */
function showEnd(error) {
  if (error === undefined) return notice.show('Gridfire', 'You have left the game.', 'Play again');
  console.error(error);
  notice.show('The game has stopped', wordsOf(error));
}

/** @param {string} line */
function log(line) {
  console.log(line);
  element('log').textContent = line;
}

/** C++ hands its exceptions over by this. @param {string} words */
function fail(words) {
  throw new Error(words);
}

async function start() {
  const events = new EventQueue();
  const screen = new GameScreen(/** @type {HTMLCanvasElement} */ (element('game')), events);
  if (!screen.context) {
    return notice.show('This browser has no WebGL 2', 'Gridfire draws with it. Switch on graphics acceleration in the ' +
      'browser\'s settings, or open the link in a recent Chrome, Edge, Firefox or Safari.');
  }
  const network = new Network();
  const keyboard = new Keyboard(events, /** @type {HTMLInputElement} */ (element('typing')), screen);
  const page = {log, fail};
  const glue = {screen, events, keyboard, clipboard: new GameClipboard(events), sound: new Sound(), gamepads, text, network, files, page};
  listenToPointers(events, screen);
  gamepads.listenToGamepads(events);

  const [module, cache] = await Promise.all([load(glue), openCache()]);
  mirrorCache(module.FS, cache);
  let storageWorks = true;
  try {
    mirrorData(module.FS);
  } catch {
    storageWorks = false;
  }
  const game = new module.PageGame();
  if (!storageWorks) game.warn('This browser lets the page keep nothing, so your settings last only until you leave.');

  const loop = new Loop(game, screen.context, showEnd);
  network.onDatagram = () => loop.keepUp();
  openLink(game);
  if (location.href === network.pageUrl()) network.isOnHub().then(onHub => onHub && game.showServerList());
  addEventListener('hashchange', () => openLink(game));
  files.onDrop(file => files.read(file, module.largestDroppedFile)
    .then(bytes => game.openFile(file.name, bytes)).catch(error => game.warn(wordsOf(error))));
  screen.canvas.addEventListener('webglcontextlost', () => notice.show('The picture is lost',
    'The browser has taken the graphics away, and should give them back in a moment. You are still in the game.'));
  screen.canvas.addEventListener('webglcontextrestored', () => notice.hide());
  addEventListener('pagehide', () => {
    loop.stop();
    game.leave();
  });
  addEventListener('pageshow', event => event.persisted && location.reload());
  // The console, the tests and the benchmarks reach the game by this.
  Object.assign(window, {gridfire: {game, loop, module}});
}

start().catch(error => {
  console.error(error);
  notice.show('The game could not start', `${wordsOf(error)} Reload the page, or update your browser.`);
});
