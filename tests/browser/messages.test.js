import assert from 'node:assert/strict';
import {cpSync, readdirSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {Browser, xdotool} from './support/browser.js';
import {program, root, serverAddress} from './support/lab.js';
import {eventually} from './support/processes.js';
import {coloursIn, inEachBrowser, quietMatch} from './support/suite.js';

/** Waits for the words, and checks that they are drawn. @param {import('./support/browser.js').Tab} tab @param {string} name @param {RegExp} words */
async function shows(tab, name, words) {
  await tab.says(words);
  if (await tab.page.evaluate(() => document.getElementById('notice')?.hidden)) await tab.frames();
  assert.ok(coloursIn(await tab.screenshot(name)) > 20);
}

/** Serves a copy of the site, which `change` may spoil first. @param {import('./support/lab.js').Lab} lab @param {(folder: string) => void} change */
async function serveCopy(lab, change) {
  const folder = lab.folder();
  cpSync(join(root, 'build/share/gridfire/page'), folder, {recursive: true});
  change(folder);
  const files = lab.startOnServer(['python3', '-u', '-m', 'http.server', '0', '--directory', folder]);
  return `http://${serverAddress.v4}:${(await files.printed(/port (\d+)/))[1]}/`;
}

inEachBrowser({
  async 'A link that is cut short says so, and leads on to the menu'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    for (const link of [server.link.slice(0, -9), server.link.slice(0, -server.key.length)]) {
      await tab.open(link);
      await shows(tab, 'cut-link', /cut short/);
    }
    await xdotool('key', 'Return');
    await eventually('the notice goes', async () => await tab.words() === '');
    assert.equal((await tab.state()).screen, 'menus');
  },

  async 'A wrong password is asked for again'({lab, tab}) {
    const server = await lab.server([...quietMatch(lab), '--password', 'swordfish']);
    await tab.open(`${server.link}?trout`);
    await shows(tab, 'wrong-password', /Wrong password/);
    await eventually('the field takes text', () => tab.page.evaluate(() => document.activeElement?.id === 'typing'));
    await xdotool('type', 'swordfish');
    await eventually('the player is in', async () => (await tab.state()).screen !== 'error' || void await tab.press('Return'));
    await tab.playing();
  },

  async 'A changed key is shown, and the player stays out'({lab, tab}) {
    const old = await lab.server(quietMatch(lab));
    await old.running.stop();
    const server = await lab.server(quietMatch(lab), {port: old.port});
    await tab.open(old.link);
    await shows(tab, 'changed-key', /another key/);
    assert.deepEqual((await server.admin('players')).players, []);
  },

  async 'A full server says so, and so does one that stops'({lab, tab}) {
    const server = await lab.server([...quietMatch(lab), '--max-players', '1']);
    lab.start([program('gridfire-swarm'), server.link, '--count', '1', '--seconds', '300']);
    await server.running.printed(/joined/);
    await tab.open(server.link);
    await shows(tab, 'full', /server is full/);
    const other = await lab.server(quietMatch(lab));
    await tab.join(other.link);
    await other.running.stop();
    await tab.says(/was shut down/);
  },

  async 'Blocked UDP is named'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await lab.firewall('filter', 'iifname lan meta l4proto udp drop');
    await tab.open(server.link);
    await shows(tab, 'blocked', new RegExp(`does not answer on UDP port ${server.port}`));
  },

  async 'Another version is named, as text'({lab, tab}) {
    const {key} = await lab.server(quietMatch(lab));
    const page = await serveCopy(lab, folder => writeFileSync(join(folder, 'server.json'), JSON.stringify({version: '<b>9.0</b>', protocol: 99})));
    await tab.open(`${page}#${key}`);
    await shows(tab, 'version', /another version of Gridfire, <b>9\.0<\/b>/);
  },

  async 'A download that fails says so'({lab, tab}) {
    await tab.open(await serveCopy(lab, folder => {
      rmSync(join(folder, readdirSync(folder).filter(name => !name.startsWith('index'))[0], 'gridfire.wasm'));
    }));
    await shows(tab, 'no-download', /could not start[^]*404/);
  },

  async 'A browser without WebGL 2 is told so'({lab, browser}) {
    const server = await lab.server(quietMatch(lab));
    const {tab} = await Browser.open(lab, browser.name, {flags: ['--disable-webgl2'], preferences: {'webgl.enable-webgl2': false}});
    await tab.open(server.link);
    await shows(tab, 'no-webgl', /no WebGL 2/);
  },
});
