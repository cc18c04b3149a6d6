// node behind_router.js DIRECT_LINK RELAYED_LINK
// tests/nat/run starts this on a machine behind a router, with the links of two servers at a hub. The first is listed.
import assert from 'node:assert/strict';
import {Browser, browserNames, xdotool} from './support/browser.js';
import {Lab} from './support/lab.js';

const [direct, relayed] = process.argv.slice(2);
const lab = await new Lab().addScreen();

/** @param {import('./support/browser.js').Tab} tab @param {string} link @param {boolean} byRelay */
async function plays(tab, link, byRelay) {
  await tab.open(link);
  await tab.until('the game has loaded', state => state.screen);
  const loaded = performance.now();
  const {snapshots} = await tab.playing();
  const seconds = (performance.now() - loaded) / 1000;
  const way = byRelay ? 'relayed' : 'direct';
  const state = await tab.until(`play is ${way}`, now => now.snapshots > snapshots + 90 && now.relayed === byRelay);
  assert.equal(state.decode_errors, 0);
  console.log(`${tab.browserName.padEnd(44)} ${way.padEnd(8)} joined in ${seconds.toFixed(2)} s`);
}

try {
  for (const name of browserNames) {
    const {tab} = await Browser.open(lab, name);
    await plays(tab, direct, false);
    await plays(tab, relayed, true);

    await tab.open(new URL('/2222-2222', direct).href);
    await tab.says(/No game at this hub has the code 22222222/);

    // The front page is the list, and its field takes a code.
    await tab.open(new URL('/', direct).href);
    await tab.frames(20);
    await tab.screenshot('hub-list');
    // Until the page is clicked, a new window keeps the keyboard in its address bar.
    const [width, height] = await tab.page.evaluate(() => [innerWidth, innerHeight]);
    await tab.pointAt(width / 3, height / 4);
    await xdotool('click', 1);
    await tab.frames();
    await xdotool('type', new URL(relayed).pathname.slice(1).toLowerCase());
    await tab.frames();
    await tab.press('Return');
    assert.equal((await tab.playing()).server, 'far');
    assert.deepEqual(tab.errors, []);
    await lab.tidy();
  }
} finally {
  await lab.close();
}
