import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {Browser, browserNames} from './browser.js';
import {Lab} from './lab.js';

/** @typedef {{lab: Lab, browser: Browser, tab: import('./browser.js').Tab}} Stage */

/**
 * Runs some tests in each browser, which they share. Each test starts on a blank page with no server running, and fails
 * if the page had an uncaught error.
 * @param {Record<string, (stage: Stage) => Promise<void>>} tests A name that starts with "chromium: " runs only there.
 */
export function inEachBrowser(tests) {
  const only = new RegExp(process.env.ONLY ?? '');
  for (const name of browserNames) {
    const chosen = Object.entries(tests).filter(([title]) => only.test(title) && (/^(\w+): /.exec(title)?.[1] ?? name) === name);
    if (chosen.length === 0) continue;
    test(name, async suite => {
      const lab = await Lab.open();
      try {
        const browser = await Browser.open(lab, name);
        lab.keepAll();
        for (const [title, body] of chosen) {
          await suite.test(title, async () => {
            try {
              await browser.tab.page.bringToFront();
              await body({lab, browser, tab: browser.tab});
              assert.deepEqual(browser.tab.errors, []);
            } finally {
              await browser.tab.page.goto('about:blank');
              browser.tab.errors.length = 0;
              await lab.tidy();
            }
          });
        }
      } finally {
        await lab.close();
      }
    });
  }
}

/** Gives an empty room as a CSV map, with one spawn in its middle. @param {number} width @param {number} height */
export function emptyRoom(width = 61, height = 41) {
  /** @param {number} x @param {number} y */
  const cell = (x, y) => x % (width - 1) === 0 || y % (height - 1) === 0 ? '01' : x === width >> 1 && y === height >> 1 ? '03' : '00';
  return Array.from({length: height}, (_, y) => Array.from({length: width}, (__, x) => cell(x, y)).join(',')).join('\n');
}

/** Gives the flags of an endless match without bots. @param {Lab} lab */
export function quietMatch(lab, map = emptyRoom(), mode = 'dm') {
  const file = join(lab.folder(), 'room.csv');
  writeFileSync(file, map);
  return ['--map', file, '--mode', mode, '--bots', '0', '--score-limit', '0', '--time-limit', '0', '--idle-limit', '0', '--seed', '1'];
}

/** Walks until the body has moved a tile, and the server has agreed. @param {import('./browser.js').Tab} tab */
export async function walk(tab, key = 'd') {
  const start = await tab.playing();
  await tab.hold(key, 'the player has moved', state => Math.hypot(state.x - start.x, state.y - start.y) > 1);
  const end = await standing(tab);
  assert.ok(Math.hypot(end.x - start.x, end.y - start.y) > 0.25, 'The server has put the player back.');
  return end;
}

/** Waits until the body has not moved for twenty snapshots. @param {import('./browser.js').Tab} tab */
export async function standing(tab) {
  let since = await tab.state();
  return tab.until('the player stands', state => {
    if (Math.hypot(state.x - since.x, state.y - since.y) > 0.001) since = state;
    return state.snapshots > since.snapshots + 20;
  });
}

/** Counts the different colours in a picture. @param {import('pngjs').PNG} picture */
export function coloursIn({data}) {
  return new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size;
}
