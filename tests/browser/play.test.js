import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {xdotool} from './support/browser.js';
import {playerOrigin, program, root} from './support/lab.js';
import {eventually, run} from './support/processes.js';
import {coloursIn, emptyRoom, inEachBrowser, quietMatch, standing, walk} from './support/suite.js';

inEachBrowser({
  async 'A link leads into a match with a desktop player'({lab, tab}) {
    const server = await lab.server([...quietMatch(lab), '--password', 'open sesame']);
    const home = lab.folder();
    const link = `${server.link}?open%20sesame`;
    await tab.join(link);
    assert.equal(await tab.page.evaluate(() => isSecureContext), false);
    const {x} = await tab.state();
    assert.ok((await walk(tab, 'd')).x > x);

    lab.start([program('gridfire'), link, '--name', 'Desk', '--size', '320x180', '--fps', '15'], {HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home});
    await tab.until('the desktop player is there', state => state.players.includes('Desk'));
    const people = (await server.admin('players')).players.filter((/** @type {{bot: boolean}} */ player) => !player.bot);
    assert.equal(people.length, 2);
    for (const {address} of people) assert.match(address, playerOrigin);
    assert.ok(coloursIn(await tab.screenshot('match')) > 200);
  },

  async 'A player plays alone, and the match waits while the tab is hidden'({lab, browser, tab}) {
    const server = await lab.server(quietMatch(lab));
    await tab.open(server.link.split('#')[0]);
    await tab.frames();
    await server.running.stop();
    assert.ok(coloursIn(await tab.screenshot('menu')) > 200);
    await tab.press('Return');
    await tab.playing();
    await tab.until('bots play too', state => state.players.length > 1);
    await tab.screenshot('alone');
    const other = await browser.newTab();
    await tab.until('the match is paused', state => state.paused);
    await other.page.close();
  },

  async 'A reload gets its body back on a full server, and keeps its name and the map'({lab, tab}) {
    const server = await lab.server([...quietMatch(lab), '--max-players', '1']);
    await tab.join(server.link);
    const before = await walk(tab);
    const cached = () => tab.page.evaluate(() => window.gridfire.module.FS.readdir('/cache/maps').filter(name => name[0] !== '.'));
    const maps = await cached();
    assert.match(maps.join(), /^[0-9a-f]{64}\.gfmap$/);

    await tab.page.reload();
    await tab.playing();
    const after = await standing(tab);
    assert.deepEqual([after.id, after.players], [before.id, before.players]);
    assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 0.1);

    await tab.open(server.link.split('#')[0]);
    await tab.frames();
    assert.deepEqual(await cached(), maps);
  },

  async 'A hidden tab stays connected, and a second tab is a second player'({lab, browser, tab}) {
    const server = await lab.server(quietMatch(lab));
    const first = await tab.join(server.link);
    const other = await browser.newTab();
    assert.notEqual((await other.join(server.link)).id, first.id);
    await other.page.goto('about:blank');
    assert.equal(await tab.page.evaluate(() => document.hidden), true);
    const {snapshots} = await tab.state();
    // A server drops a client that is silent for 15 seconds.
    const began = Date.now();
    await tab.until('17 seconds have passed', state => Date.now() > began + 17_000 && state.snapshots > snapshots + 100);
    await other.page.close();
    await tab.page.bringToFront();
    assert.equal((await walk(tab)).id, first.id);
    assert.doesNotMatch(server.running.output, /lost the connection/);
  },

  async 'A link is followed from the menu, and one to another server leads to the page of that server'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await tab.open(server.link.split('#')[0]);
    await tab.frames();
    await tab.page.evaluate(key => { location.hash = key; }, server.key);
    const {id} = await tab.playing();
    const other = await lab.server([...quietMatch(lab), '--name', 'Next door']);
    await tab.page.reload();
    assert.equal((await tab.playing()).id, id);
    await tab.page.evaluate(link => window.gridfire.game.openLink(link), other.link);
    await tab.until('the other page has joined', state => state.server === 'Next door');
    assert.equal(tab.page.url(), other.link);
  },

  async 'chromium: The page lists its server under the name that it has now'({lab}) {
    const server = await lab.server(quietMatch(lab));
    await server.admin('set', 'name', 'Room "12"');
    assert.equal((await (await fetch(new URL('server.json', server.link))).json()).name, 'Room "12"');
  },

  async 'The picture comes back after the WebGL context is lost'({lab, tab}) {
    await tab.join((await lab.server(quietMatch(lab))).link);
    await standing(tab);
    const before = await tab.screenshot('before-loss');
    const loser = await tab.page.evaluateHandle(() =>
      /** @type {WEBGL_lose_context} */ (document.querySelector('canvas')?.getContext('webgl2')?.getExtension('WEBGL_lose_context')));
    await loser.evaluate(extension => extension.loseContext());
    await tab.says(/picture is lost/);
    const {snapshots} = await tab.state();
    await tab.until('the match goes on', state => state.snapshots > snapshots + 20);
    await loser.evaluate(extension => extension.restoreContext());
    await tab.frames();
    const after = await tab.screenshot('after-loss');
    const alike = before.data.filter((channel, at) => Math.abs(channel - after.data[at]) < 4).length;
    assert.ok(alike > 0.9 * before.data.length);
    await walk(tab);
  },

  async 'A dropped map is played, a dropped replay is shown, and other files are refused in words'({lab, tab}) {
    await tab.open((await lab.server(quietMatch(lab))).link.split('#')[0]);
    await tab.frames();
    await tab.drop('notes.doc', 'Dear diary');
    await tab.says(/notes\.doc: .*replay/);
    await tab.drop('cave.tmx', '<map/>');
    await tab.says(/Tiled map needs/);
    await tab.drop('broken.csv', '00,00\n00,zz\n');
    await tab.says(/broken\.csv.*zz/);
    await tab.drop('my yard.csv', emptyRoom(21, 15));
    assert.equal((await tab.playing()).map, 'my yard');
    const released = join(root, 'tests/fixtures/0.1.0/replays/horde.replay');
    await tab.drop('horde.replay', readFileSync(released));
    await tab.until('the replay shows', state => state.screen === 'replay');
    await tab.frames();
    assert.ok(coloursIn(await tab.screenshot('replay')) > 200);
  },

  async 'A royale is played from the drop to its result, and the records outlast a reload'({lab, tab}) {
    const server = await lab.server(['--mode', 'royale', '--bots', '4', '--time-limit', '24']);
    const start = await tab.join(server.link);
    await tab.hold('d', 'the player glides', state => state.x !== start.x);
    await tab.screenshot('royale-drop');
    const records = () => tab.page.evaluate(() => localStorage['gridfire:/data/progress.toml'] ?? '');
    await eventually('the result is noted', async () => /pistol/.test(await records()));
    await tab.screenshot('royale-result');
    await tab.page.reload();
    await tab.frames();
    assert.match(await records(), /version = 1/);
  },

  async 'The page simulates each mode to the same state hashes as the native server'({lab, tab}) {
    const modes = ['campaign', 'horde', 'dm', 'tdm', 'ctf', 'royale', 'gungame'];
    const files = modes.map(mode => join(lab.folder(), `${mode}.replay`));
    const servers = await Promise.all(modes.map((mode, at) => lab.server(['--mode', mode, '--bots', '8', '--seed', '7', '--record', files[at]])));
    await Promise.all(servers.map(server => lab.runOnServer([program('gridfire-swarm'), `127.0.0.1:${server.port}`, '--count', '1', '--seconds', '12'])));
    await tab.open(servers[0].link.split('#')[0]);
    await tab.frames();
    await tab.page.evaluate(() => window.gridfire.loop.stop());
    for (const [at, server] of servers.entries()) {
      await server.running.stop();
      const native = JSON.parse(await run([program('gridfire-server'), 'replay', files[at], '--json']));
      const inPage = await tab.page.evaluate(base64 => window.gridfire.module.verifyReplay(
        Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))), readFileSync(files[at], 'base64'));
      assert.ok(native.ticks > 60);
      assert.deepEqual(inPage, {verified: true, reason: '', ticks: native.ticks, state_hash: native.state_hash}, modes[at]);
    }
  },

  async 'Sound starts with the first key, and F11 fills the screen until the browser leaves it'({lab, tab}) {
    await tab.join((await lab.server(quietMatch(lab))).link);
    await tab.page.evaluate(() => {
      const {connect} = AudioNode.prototype;
      Object.assign(AudioNode.prototype, {connect(/** @type {AudioNode} */ to) {
        if (to instanceof AudioDestinationNode) document.body.dataset.speaker = 'connected';
        return Reflect.apply(connect, this, [to]);
      }});
    });
    const hasSpeaker = () => tab.page.evaluate(() => 'speaker' in document.body.dataset);
    assert.equal(await hasSpeaker(), false);
    await xdotool('key', 'F11');
    await eventually('the sound is connected', hasSpeaker);
    await eventually('the canvas fills the screen', () => tab.page.evaluate(() => document.querySelector('canvas')?.width === screen.width));
    await tab.page.evaluate(() => document.exitFullscreen());
    await eventually('the setting follows', () => tab.page.evaluate(() => /full_screen = false/.test(localStorage['gridfire:/data/settings.toml'])));
    await tab.press('d');
    assert.equal(await tab.page.evaluate(() => document.fullscreenElement), null);
  },
});
