import {mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {PNG} from 'pngjs';
import puppeteer from 'puppeteer-core';
import {root} from './lab.js';
import {eventually, run} from './processes.js';

/**
 * What client/web/diagnostics.cpp tells. Only `screen` is there outside a match.
 * @typedef {object} GameState
 * @property {'menus' | 'connecting' | 'error' | 'match' | 'replay'} screen
 * @property {string} server @property {string} map @property {boolean} paused
 * @property {string[]} players @property {string[]} chat
 * @property {number} id @property {boolean} alive @property {number} x @property {number} y @property {number[]} aim
 * @property {boolean} waiting @property {number} pings @property {number} cards
 * @property {number} hop_charge @property {number} ability_charge
 * @property {number} bodies @property {number} bullets @property {number} shots
 * @property {number} snapshots @property {number} decode_errors @property {number} bytes_in
 * @property {number} round_trip_ms @property {number} silence_ms @property {number} loss @property {boolean} relayed
 */

/** @typedef {{width?: number, height?: number, flags?: string[], preferences?: Record<string, unknown>, profile?: string}} BrowserOptions */

export const browserNames = process.env.BROWSERS?.split(',') ?? ['chromium', 'firefox'];
const screenshots = join(root, 'build/screenshots');

/** Real keys and a real mouse, by way of the X server. @param {(string | number)[]} words */
export const xdotool = (...words) => run(['xdotool', ...words.map(String)]);

/** One tab. It is watched through the browser's debugging protocol. */
export class Tab {
  /** @type {string[]} Uncaught errors, and breaches of the content security policy. */
  errors = [];
  /** This is why the latest request that failed did so. */
  #failure = '';

  /** @param {import('puppeteer-core').Page} page @param {string} browserName */
  constructor(page, browserName) {
    this.page = page;
    this.browserName = browserName;
    page.on('pageerror', error => this.errors.push(String(error)));
    page.on('requestfailed', request => { this.#failure = `${request.url()}: ${request.failure()?.errorText}`; });
    page.on('console', message => {
      if (/Content.Security.Policy|WebGL.*(INVALID|warning)|^(Runtime|Type)Error/i.test(message.text())) this.errors.push(message.text());
    });
  }

  /** Loads the page afresh, even if only the part after the `#` differs. @param {string} url */
  async open(url) {
    await this.page.goto('about:blank');
    // A new window may have the focus in its address bar, where a link that is clicked does not leave it.
    await eventually('the page has the focus', async () => {
      if (await this.page.evaluate(() => document.hasFocus())) return true;
      await this.pointAt(20, 100);
      await xdotool('click', 1, 'mousemove', 9999, 9999);
      return false;
    });
    await this.page.goto(url);
  }

  /** Opens a link, and waits until the player has a body. @param {string} link */
  async join(link) {
    await this.open(link);
    return this.playing();
  }

  playing() {
    return this.until('the player is in the match', state => state.screen === 'match' && state.alive);
  }

  /** @returns {Promise<GameState>} */
  state() {
    return /** @type {Promise<GameState>} */ (this.page.evaluate(() => window.gridfire.game.describe()));
  }

  /** @param {string} what @param {(state: GameState) => unknown} holds */
  async until(what, holds) {
    /** @type {GameState | undefined} */
    let last;
    try {
      return await eventually(what, async () => holds(last = await this.state()) ? last : undefined);
    } catch (cause) {
      await this.screenshot('failure');
      throw new Error(`Gave up waiting until ${what}: ${JSON.stringify(last)} ${await this.words()} ${this.errors} ${this.#failure}`, {cause});
    }
  }

  /** Gives the page's own notice if that shows, and else the game's last error or warning. */
  words() {
    return this.page.evaluate(() => {
      const notice = /** @type {HTMLElement} */ (document.getElementById('notice'));
      return (notice.hidden ? document.getElementById('log')?.textContent : notice.innerText) ?? '';
    });
  }

  /** @param {RegExp} pattern */
  async says(pattern) {
    try {
      await eventually(`the page says ${pattern}`, async () => pattern.test(await this.words()));
    } catch (cause) {
      throw new Error(`The page does not say ${pattern}, but: ${await this.words()}`, {cause});
    }
  }

  /** Waits until the game has drawn so many more frames. */
  async frames(count = 3) {
    const drawn = () => this.page.evaluate(() => window.gridfire.loop.frames);
    const wanted = await eventually('the game draws', drawn) + count;
    await eventually(`${count} frames are drawn`, async () => await drawn() >= wanted);
  }

  /** Presses each key once, and lets the game draw between them. @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await xdotool('key', key);
      await this.frames(2);
    }
  }

  /** Holds a key until the state is as wanted. @param {string} key @param {string} what @param {(state: GameState) => unknown} holds */
  async hold(key, what, holds) {
    await xdotool('keydown', key);
    return this.until(what, holds).finally(() => xdotool('keyup', key));
  }

  /** Moves the mouse to a place in the page, in CSS pixels. @param {number} x @param {number} y */
  async pointAt(x, y) {
    const [left, top, ratio] = await this.page.evaluate(() => {
      const border = (outerWidth - innerWidth) / 2;
      return [window.mozInnerScreenX ?? screenX + border, window.mozInnerScreenY ?? screenY + outerHeight - innerHeight - border, devicePixelRatio];
    });
    await xdotool('mousemove', Math.round((left + x) * ratio), Math.round((top + y) * ratio));
  }

  /** Opens the chat, and waits until it takes text. */
  async openChat() {
    await xdotool('key', 'Return');
    await eventually('the chat is open', () => this.page.evaluate(() => document.activeElement?.id === 'typing'));
  }

  /** Drops a file on the page. @param {string} name @param {Uint8Array | string} content */
  drop(name, content) {
    return this.page.evaluate((fileName, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))], fileName));
      document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
    }, name, Buffer.from(content).toString('base64'));
  }

  /** Saves build/screenshots/BROWSER-NAME.png, and gives its pixels. @param {string} name */
  async screenshot(name) {
    const file = Buffer.from(await this.page.screenshot({captureBeyondViewport: false}));
    mkdirSync(screenshots, {recursive: true});
    writeFileSync(join(screenshots, `${this.browserName}-${name}.png`), file);
    return PNG.sync.read(file);
  }
}

/** A real browser in a window on the lab's screen, with a profile of its own. */
export class Browser {
  #browser;

  /** @param {import('puppeteer-core').Browser} browser @param {string} name @param {Tab} tab */
  constructor(browser, name, tab) {
    this.#browser = browser;
    this.name = name;
    this.tab = tab;
  }

  /** A software renderer pays for each pixel, so the window is small. `flags` are Chromium's, and `preferences` Firefox's.
   * @param {import('./lab.js').Lab} lab @param {string} name @param {BrowserOptions} options */
  static async open(lab, name, {width = 520, height = 440, flags = [], preferences = {}, profile = lab.folder()} = {}) {
    const shared = {headless: false, defaultViewport: null, acceptInsecureCerts: true, userDataDir: profile, timeout: 120_000};
    const browser = await puppeteer.launch(name === 'firefox' ? {
      ...shared,
      browser: 'firefox',
      executablePath: '/usr/bin/firefox-esr',
      args: ['--width', `${width}`, '--height', `${height}`],
      // The test mode would keep the focus on a page whose window has lost it.
      extraPrefsFirefox: {'webgl.force-enabled': true, 'focusmanager.testmode': false, 'network.proxy.type': 0, ...preferences},
    } : {
      ...shared,
      executablePath: '/usr/bin/chromium',
      // A hidden tab must be slowed, as it is for a player.
      ignoreDefaultArgs: ['--disable-background-timer-throttling', '--disable-backgrounding-occluded-windows',
        '--disable-renderer-backgrounding', '--enable-automation'],
      args: ['--no-sandbox', '--test-type', '--no-proxy-server', '--enable-unsafe-swiftshader', '--ignore-gpu-blocklist',
        `--window-size=${width},${height}`, '--window-position=0,0', ...flags],
    });
    const [page] = await browser.pages();
    return lab.keep(new Browser(browser, name, new Tab(page, name)));
  }

  /** Opens a tab in front of the others. */
  async newTab() {
    return new Tab(await this.#browser.newPage(), this.name);
  }

  /** Gives real-time priority to the main thread of each process that runs pages. */
  async favourPages() {
    const pattern = this.name === 'firefox' ? ['Isolated Web|Web Content'] : ['--full', 'type=renderer'];
    const processes = await run(['pgrep', '--session', `${this.#browser.process()?.pid}`, ...pattern]);
    for (const id of processes.trim().split('\n')) await run(['chrt', '--fifo', '--reset-on-fork', '--pid', '1', id]);
  }

  async stop() {
    if (this.#browser.connected) await this.#browser.close();
  }
}
