import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {Browser, xdotool} from './support/browser.js';
import {eventually, run} from './support/processes.js';
import {inEachBrowser, quietMatch, standing, walk} from './support/suite.js';

/** Sends the line that is in the chat's field, and waits for the server's copy. @param {import('./support/browser.js').Tab} tab @param {string} line */
async function send(tab, line) {
  await xdotool('key', 'Return');
  await tab.until(`the chat has "${line}"`, state => state.chat.includes(line));
  await tab.frames();
}

/** Points from the middle of the page, and waits for the aim to follow. @param {import('./support/browser.js').Tab} tab */
async function aimFollowsPointer(tab) {
  const [width, height] = await tab.page.evaluate(() => [innerWidth, innerHeight]);
  const reach = 0.3 * Math.min(width, height);
  for (const [x, y] of [[0.6, -0.8], [-0.8, 0.6]]) {
    await tab.pointAt(width / 2 + reach * x, height / 2 + reach * y);
    await tab.until(`the aim is ${x}, ${y}`, ({aim}) => Math.hypot(aim[0] - x, aim[1] - y) < 2 / reach + 0.02);
  }
}

/** @param {string} layout @param {() => Promise<void>} action */
async function withLayout(layout, action) {
  await run(['setxkbmap', layout]);
  await action().finally(() => run(['setxkbmap', 'us']));
}

inEachBrowser({
  async 'Chat takes typed, pasted and copied text in any script, and markup stays text'({lab, tab}) {
    const markup = '<img src=x onerror=alert(1)>';
    await tab.join((await lab.server([...quietMatch(lab), '--name', markup])).link);
    await eventually('the title has the name', async () => await tab.page.title() === `Gridfire - ${markup}`);

    // On this layout the key with the code 48 is a dead accent.
    await withLayout('us(intl)', async () => {
      await tab.openChat();
      await xdotool('type', 'Hello, <b>you</b> ');
      await tab.press('48', 'e');
      await send(tab, 'Hello, <b>you</b> é');
    });

    const line = 'Привет 你好 مرحبا بالعالم שלום 👩‍🚀';
    const file = join(lab.folder(), 'clipboard');
    writeFileSync(file, line);
    lab.start(['xclip', '-quiet', '-selection', 'clipboard', file]);
    const clipboard = () => run(['xclip', '-out', '-selection', 'clipboard']);
    await eventually('the clipboard is filled', async () => await clipboard() === line);
    await tab.openChat();
    await tab.press('ctrl+v', 'Return');
    await tab.until('the pasted line is in the chat', state => state.chat.some(said => said.startsWith('Привет 你好 مرحبا بالعالم שלום 👩')));

    await tab.openChat();
    await xdotool('type', 'copy me');
    await tab.press('ctrl+a', 'ctrl+c');
    await eventually('the text is copied', async () => await clipboard() === 'copy me');
    await tab.screenshot('chat');
    assert.equal(await tab.page.evaluate(() => document.images.length), 1);
  },

  async 'chromium: An input method composes a word, and only the result is typed'({lab, tab}) {
    await tab.join((await lab.server(quietMatch(lab))).link);
    await tab.openChat();
    const devTools = await tab.page.createCDPSession();
    await devTools.send('Input.imeSetComposition', {text: 'にほん', selectionStart: 3, selectionEnd: 3});
    await tab.frames();
    await tab.screenshot('composing');
    await devTools.send('Input.insertText', {text: '日本'});
    await devTools.send('Input.insertText', {text: '語'});
    await send(tab, '日本語');
  },

  async 'Keys go by their place on any layout, and are let go when the focus is lost'({lab, browser, tab}) {
    await tab.join((await lab.server(quietMatch(lab))).link);
    const start = await standing(tab);
    // This is the code of the key that is W in America and Z in France.
    await withLayout('fr', async () => assert.ok((await walk(tab, '25')).y < start.y));

    await xdotool('keydown', 'd');
    await tab.until('the player runs', state => state.x > start.x + 0.5);
    const other = await browser.newTab();
    await eventually('the tab is hidden', () => tab.page.evaluate(() => document.hidden));
    await xdotool('keyup', 'd');
    await other.page.close();
    await tab.page.bringToFront();
    await tab.frames();
    const stopped = await standing(tab);
    // A key that was still held would push the player to the wall, and cancel this one.
    assert.ok((await walk(tab, 'a')).x < stopped.x);
  },

  async 'The aim follows the mouse after a resize, and a click fires'({lab, tab}) {
    await tab.join((await lab.server(quietMatch(lab))).link);
    await aimFollowsPointer(tab);
    await xdotool('click', 1);
    await tab.until('the server has counted a shot', state => state.shots > 0);
    for (const [width, height] of [[900, 380], [520, 440]]) {
      await xdotool('getactivewindow', 'windowsize', width, height);
      await eventually('the canvas follows', () => tab.page.evaluate(wide => Math.abs(wide - innerWidth) < 60 && document.querySelector('canvas')?.width === innerWidth, width));
      await aimFollowsPointer(tab);
    }
    await tab.page.evaluate(() => document.querySelector('canvas')?.style.setProperty('height', '0'));
    await tab.frames();
  },

  async 'At a pixel ratio of 1.5 the canvas has the pixels of the screen'({lab, browser}) {
    const server = await lab.server(quietMatch(lab));
    const {tab} = await Browser.open(lab, browser.name,
      {flags: ['--force-device-scale-factor=1.5'], preferences: {'layout.css.devPixelsPerPx': '1.5'}});
    await tab.join(server.link);
    const [pixels, points] = await tab.page.evaluate(() => [document.querySelector('canvas')?.width ?? 0, document.body.getBoundingClientRect().width]);
    assert.ok(Math.abs(pixels - 1.5 * points) <= 1, `${pixels} pixels for ${points} points`);
    await aimFollowsPointer(tab);
  },

  async 'A gamepad moves, aims and fires, and lets go when it is unplugged'({lab, tab}) {
    const start = await tab.join((await lab.server(quietMatch(lab))).link);
    // No browser offers a way to plug in a pretended pad, so this stands in for the Gamepad API.
    await tab.page.evaluate(() => {
      const buttons = Array.from({length: 17}, (_, at) => ({pressed: at === 7, value: Number(at === 7)}));
      Object.assign(navigator, {getGamepads: () => [null, {axes: [0, 1, -1, 0], buttons}]});
      dispatchEvent(new Event('gamepadconnected'));
    });
    await tab.until('the pad plays', state => state.y > start.y + 0.5 && state.aim[0] < -0.99 && state.shots > 0);
    await tab.page.evaluate(() => Object.assign(navigator, {getGamepads: () => []}) && undefined);
    const stopped = await standing(tab);
    assert.ok((await walk(tab, 'w')).y < stopped.y);
  },
});
