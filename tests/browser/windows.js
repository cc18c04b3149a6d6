// Plays the programs for Windows under Wine, with Linux's and a browser. .ci/windows starts this, with a Wine prefix of
// its own and the unpacked zip in WINDOWS_PROGRAMS.
import assert from 'node:assert/strict';
import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {existsSync, readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {xdotool} from './support/browser.js';
import {program} from './support/lab.js';
import {eventually, run} from './support/processes.js';
import {emptyRoom, inEachBrowser, quietMatch, walk} from './support/suite.js';

/** @typedef {import('./support/lab.js').Lab} Lab */

const programs = process.env.WINDOWS_PROGRAMS ?? '';
const smallWindow = ['--size', '320x180', '--fps', '15'];

/** Wine's server makes the sockets, so it ends with each test, and starts anew in the next one's network.
 * @param {Lab} lab @param {string} name */
function underWine(lab, name) {
  lab.keep({stop: async () => void await run(['sh', '-c', 'wineserver --kill; wineserver --wait'])});
  return ['wine', join(programs, name)];
}

/** Waits for a window with such a title, and gives it the focus. @param {string} title */
async function focus(title) {
  const id = await eventually(`a window is called ${title}`, async () => (await xdotool('search', '--onlyvisible', '--name', title)).trim());
  await eventually('it has the focus', async () => await xdotool('windowactivate', id, 'getactivewindow') === `${id}\n`);
}

/** Asks the whole LAN for a server's status, as the game's list does. @param {number} port */
async function answersBroadcast(port) {
  const socket = createSocket('udp4').bind();
  await once(socket, 'listening');
  socket.setBroadcast(true);
  let answer = '';
  socket.on('message', (_, from) => { answer = from.address; });
  const query = Buffer.concat([Buffer.from('GFR\x05')], 512);
  return eventually('the server answers', () => answer || void socket.send(query, port, '192.168.77.255')).finally(() => socket.close());
}

inEachBrowser({
  async 'chromium: Windows hosts, and Linux and a browser play there'({lab, tab}) {
    const dataFolder = join(programs, 'данные');
    const server = await lab.server(quietMatch(lab), {dataFolder, command: underWine(lab, 'gridfire-server.exe')});
    assert.equal(await answersBroadcast(server.port), '192.168.77.1');
    await tab.join(server.link);
    await walk(tab);
    const home = lab.folder();
    lab.start([program('gridfire'), server.link, '--name', 'Linux', ...smallWindow], {XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home});
    const state = await tab.until('the desktop player is there', ({players}) => players.includes('Linux'));
    assert.equal(state.decode_errors, 0);
    assert.ok(existsSync(join(dataFolder, 'key.toml')));
  },

  async 'chromium: Linux hosts, and Windows plays there with keys and sound beside a browser'({lab, tab}) {
    // In so small a room, the two are in each other's view.
    // A pickup of its own keeps it from being given weapons, some of which fire no bullet.
    const server = await lab.server([...quietMatch(lab, emptyRoom(17, 9).replace('00', '30')), '--damage-scale', '0']);
    await tab.join(server.link);
    const [settings, wave] = ['alsoft.conf', 'heard.wav'].map(name => join(lab.folder(), name));
    writeFileSync(settings, `drivers=wave\nchannels=stereo\nsample-type=int16\ndither=false\n[wave]\nfile=${wave}\n`);
    lab.start([...underWine(lab, 'gridfire.exe'), server.link, '--name', 'Оля', ...smallWindow], {ALSOFT_CONF: settings});
    await tab.until('the Windows player is there', ({players}) => players.includes('Оля'));
    await focus('^Gridfire - Gridfire$');

    // It may face a wall, so it runs and fires both ways in turn.
    let turns = 0;
    await eventually('its bullets fly', async () => {
      const key = ++turns % 2 ? 'a' : 'd';
      await xdotool('keydown', key, 'keydown', 'Shift_L', 'sleep', 0.4, 'keyup', key, 'keyup', 'Shift_L');
      return (await tab.state()).bullets > 0;
    });
    await xdotool('key', 'Return', 'h', 'i', 'Return');
    await tab.until('its line is in the chat', ({chat}) => chat.includes('hi'));
    await eventually('it is heard', () => {
      const {buffer} = new Uint8Array(readFileSync(wave));
      return new Int16Array(buffer, 0, buffer.byteLength >> 1).filter(sample => sample > 500).length > 1000;
    });
  },

  async 'chromium: A double click and one key start a match, whose files are in the folders of the user'({lab}) {
    const game = lab.start([...underWine(lab, 'gridfire.exe'), ...smallWindow], {ALSOFT_DRIVERS: 'null'});
    await focus('^Gridfire$');
    await xdotool('key', 'Return');
    await focus('^Gridfire - ');
    await xdotool('key', 'alt+F4');
    await game.printed(/The server has stopped/);
    const users = join(process.env.WINEPREFIX ?? '', 'drive_c/users');
    const files = readdirSync(users).flatMap(user => ['Roaming/gridfire/settings.toml', 'Local/gridfire/server/key.toml'].map(file => join(users, user, 'AppData', file)));
    assert.equal(files.filter(existsSync).length, 2);
  },

  async 'chromium: An error at a double click shows in a dialog'({lab}) {
    const [wine, game] = underWine(lab, 'gridfire.exe');
    lab.start([wine, 'start', '/unix', game, 'absent.replay']);
    await focus('^Gridfire cannot go on$');
  },
});
