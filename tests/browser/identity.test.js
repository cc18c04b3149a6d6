import assert from 'node:assert/strict';
import {xdotool} from './support/browser.js';
import {eventually} from './support/processes.js';
import {inEachBrowser, quietMatch} from './support/suite.js';

const storedAs = 'gridfire:/data/identity.toml';

/** Gives what the server knows of the person who joined last. @param {import('./support/lab.js').Server} server */
async function newest(server) {
  return (await server.admin('players')).players.at(-1);
}

inEachBrowser({
  async 'A moderator is known again, and runs the match without the token'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await tab.join(server.link);
    const first = await newest(server);
    await server.admin('promote', `#${first.number}`);

    await tab.join(server.link);
    const again = await newest(server);
    assert.equal(again.identity, first.identity);
    assert.equal(again.role, 'moderator');
    await tab.openChat();
    await xdotool('type', '/pause');
    await tab.press('Return');
    await tab.until('the match is paused', state => state.paused);
  },

  async 'A damaged identity is kept, and the player is told and gets a new one'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await tab.join(server.link);
    const before = await newest(server);
    const damaged = await tab.page.evaluate(key => localStorage[key] = localStorage[key].replace(/secret = "./, 'secret = "'), storedAs);

    await tab.join(server.link);
    await tab.says(/identity\.toml is damaged/);
    await eventually('the server sees a new identity', async () => (await newest(server)).identity !== before.identity);
    assert.equal(await tab.page.evaluate(key => localStorage[`${key}.damaged`], storedAs), damaged);
  },
});
