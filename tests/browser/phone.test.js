// Only Chromium can stand in for a phone: its size, its pixel ratio and its fingers.
import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {xdotool} from './support/browser.js';
import {program} from './support/lab.js';
import {eventually, run} from './support/processes.js';
import {inEachBrowser, quietMatch} from './support/suite.js';

/** The game lays a phone's screen out in units of so many CSS pixels. */
const unit = 0.8125;
/** These are in units, as in touch_controls.cpp: from the top left corner, or from the bottom right one where negative. */
const buttons = {hop: [-56, -262], skill: [-150, -276], ping: [-236, -280], menu: [36, 36], chat: [98, 36], score: [160, 36]};

class Phone {
  /** @param {import('./support/browser.js').Tab} tab @param {number} width @param {number} height */
  constructor(tab, width, height) {
    this.tab = tab;
    this.width = width;
    this.height = height;
  }

  /** @param {string} link */
  async open(link) {
    await xdotool('getactivewindow', 'windowsize', 800, 900);
    // Opening may take a click for the focus, which cannot be aimed once the page pretends to have another size.
    await this.tab.open('about:blank');
    await this.tab.page.setViewport({width: this.width, height: this.height, deviceScaleFactor: 2, isMobile: true, hasTouch: true});
    await this.tab.open(link);
    await this.tab.frames();
    assert.equal(await this.tab.page.evaluate(() => document.querySelector('canvas')?.width), 2 * this.width);
  }

  /** @param {string} name */
  screenshot(name) {
    return this.tab.screenshot(`phone-${this.width}x${this.height}-${name}`);
  }

  /** Puts a finger on a place in units. @param {number[]} place */
  touch([x, y]) {
    return this.tab.page.touchscreen.touchStart(x * unit + (x < 0 ? this.width : 0), y * unit + (y < 0 ? this.height : 0));
  }

  /** @param {number[]} place */
  async tap(place) {
    await (await this.touch(place)).end();
    await this.tab.frames(2);
  }
}

/** Goes from the lobby, by way of a perk's card, into a fight.
 * @param {number} width @param {number} height @param {number[]} ready This is the place of the lobby's button. */
const playsByTouch = (width, height, ready) => async (/** @type {import('./support/suite.js').Stage} */ {lab, tab}) => {
  const rules = join(lab.folder(), 'rules.toml');
  const builtIn = await run([program('gridfire-server'), 'rules']);
  writeFileSync(rules, `starting_perks = 1\n${builtIn.replace(/^starting_perks.*/m, '')}`);
  const server = await lab.server([...quietMatch(lab), '--rules', rules, '--wait-for-ready']);
  const phone = new Phone(tab, width, height);
  await phone.open(server.link.split('#')[0]);
  await phone.screenshot('menu');

  await tab.page.evaluate(key => { location.hash = key; }, server.key);
  await tab.until('the lobby shows', state => state.screen === 'match' && state.waiting);
  await tab.frames(5);
  await phone.screenshot('lobby');
  await phone.tap(ready);
  await tab.until('cards are offered', state => !state.waiting && state.cards > 0);
  // The cards take no tap while they are dealt.
  await sleep(1000);
  await phone.screenshot('cards');
  await phone.tap([width / unit / 2, height / unit / 2]);
  const start = await tab.until('a card is taken', state => state.cards === 0 && state.alive);

  const [left, right] = [await phone.touch([130, height / unit - 150]), await phone.touch([-130, -150])];
  await left.move(130 * unit + 60, height - 150 * unit);
  await right.move(width - 130 * unit, height - 150 * unit - 60);
  await tab.until('the player runs and fires', state => state.x > start.x + 0.5 && state.aim[1] < -0.99 && state.shots > 0);
  await phone.screenshot('match');
  await right.end();
  await phone.tap(buttons.skill);
  await tab.until('the ability is used', state => state.ability_charge < 1);
  await left.end();
  await eventually('the player hops', async () => (await tab.state()).hop_charge < 1 || void await phone.tap(buttons.hop));
  await phone.tap(buttons.ping);
  await tab.until('the ping is back from the server', state => state.pings > 0);

  await phone.tap(buttons.chat);
  await eventually('the keyboard is asked for', () => tab.page.evaluate(() => document.activeElement?.id === 'typing'));
  await xdotool('type', 'gg');
  await tab.press('Return');
  await tab.until('the line is in the chat', state => state.chat.includes('gg'));
  const finger = await phone.touch(buttons.score);
  await tab.frames();
  await phone.screenshot('scores');
  await finger.end();
  await phone.tap(buttons.menu);
  await tab.frames(5);
  await phone.screenshot('match-menu');
};

/** @param {import('./support/suite.js').Stage} stage */
async function typesANewName({lab, tab}) {
  const server = await lab.server(quietMatch(lab));
  const phone = new Phone(tab, 750, 340);
  await phone.open(server.link.split('#')[0]);
  await phone.tap([151, 410]);
  await tab.frames(5);
  await phone.screenshot('settings');
  await phone.tap([400, 130]);
  await eventually('the keyboard is asked for', () => tab.page.evaluate(() => document.activeElement?.id === 'typing'));
  await xdotool('type', 'Ada');
  await tab.frames(10);
  await tab.page.evaluate(key => { location.hash = key; }, server.key);
  const {players} = await tab.until('the player is named', state => state.players?.length > 0);
  assert.deepEqual(players, ['Ada']);
}

inEachBrowser({
  'chromium: A name that is typed on a phone replaces the old one': typesANewName,
  'chromium: A phone that is held sideways plays by touch': playsByTouch(750, 340, [-124, 50]),
  'chromium: A phone that is held upright plays by touch': playsByTouch(390, 750, [-91, 108]),
});
