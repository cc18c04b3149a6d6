// ./run bench page, page-feel and soak come here. BROWSERS picks the browsers, and BENCH_SECONDS the length of a measurement.
import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {Browser, browserNames, xdotool} from './support/browser.js';
import {Lab, program} from './support/lab.js';
import {emptyRoom, quietMatch} from './support/suite.js';

const seconds = Number(process.env.BENCH_SECONDS ?? 10);

/** @param {number[]} values @param {number} share */
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Counts on the wire, and times from the start of the navigation. A key is down from the first moment that it counts.
 * @param {Lab} lab @param {Browser} browser */
async function visits(lab, {tab}) {
  const server = await lab.server(quietMatch(lab));
  await lab.runOnServer(['nft', `table inet lab { chain out { type filter hook output priority 0; tcp sport ${server.port} counter; }; }`]);
  const sent = async () => Number(/counter packets \d+ bytes (\d+)/.exec(await lab.runOnServer(['nft', 'list', 'ruleset']))?.[1]);
  for (const visit of ['first', 'second']) {
    const before = await sent();
    const start = await tab.join(server.link);
    await tab.hold('d', 'the player moves', state => state.x > start.x);
    const moving = await tab.page.evaluate(() => performance.now());
    console.log(`  ${visit} visit: ${await sent() - before} bytes, moving after ${(moving / 1000).toFixed(2)} s`);
  }
}

/** The time is that of the game's whole call: its session, its scene, the HUD and its calls to WebGL.
 * @param {Lab} lab @param {Browser} browser */
async function crowdedFrame(lab, browser) {
  const {tab} = browser;
  const rules = join(lab.folder(), 'rules.toml');
  writeFileSync(rules, 'version = 2\nextends = true\n[every_weapon]\nspeed = 6\nrange = 16\nbounces = 4\n');
  // In a horde the players' bullets pass through their friends, and so stay in the air.
  const server = await lab.server([...quietMatch(lab, emptyRoom(27, 17), 'horde'), '--damage-scale', '0', '--max-players', '256',
    '--max-per-address', '256', '--rules', rules]);
  await tab.join(server.link);
  lab.startOnServer([program('gridfire-swarm'), `127.0.0.1:${server.port}`, '--count', '255', '--style', 'roam', '--seconds', '600']);
  await tab.until('the crowd is in view', state => state.bodies >= 200);
  // The software renderer, the server and the swarm would otherwise take the page's core in the middle of a frame.
  await browser.favourPages();
  await sleep(3000);
  const frames = await tab.page.evaluate(async length => {
    const all = [];
    for (const end = performance.now() + 1000 * length; performance.now() < end; await new Promise(requestAnimationFrame)) {
      const {bodies, bullets} = /** @type {import('./support/browser.js').GameState} */ (window.gridfire.game.describe());
      all.push({time: window.gridfire.loop.frameTime, bodies, bullets});
    }
    return all;
  }, seconds);
  const figure = (/** @type {'time' | 'bodies' | 'bullets'} */ name, share = 0.5) => quantile(frames.map(frame => frame[name]), share);
  const mean = frames.reduce((sum, frame) => sum + frame.time, 0) / frames.length;
  console.log(`  a frame with ${figure('bodies')} bodies and ${figure('bullets')} bullets: mean ${mean.toFixed(2)} ms, ` +
    `median ${figure('time').toFixed(1)}, p99 ${figure('time', 0.99).toFixed(1)}, at ${(frames.length / seconds).toFixed(0)} frames a second`);
}

/** Times the ticks of a match of 16 players, alone and beside a thousand slow clients. Then a browser joins.
 * @param {Lab} lab @param {Browser} browser */
async function slowClients(lab, {tab}) {
  const server = await lab.server([...quietMatch(lab), '--metrics-port', '9440', '--damage-scale', '0']);
  lab.startOnServer([program('gridfire-swarm'), `127.0.0.1:${server.port}`, '--count', '16', '--style', 'roam', '--seconds', '600']);
  const ticks = async () => {
    const text = await lab.runOnServer(['curl', '--noproxy', '*', '-fs', 'http://127.0.0.1:9440/metrics']);
    return ['sum', 'count', 'bucket{le="0.0167"}'].map(name => parseFloat(text.split(`gridfire_tick_seconds_${name} `)[1]));
  };
  /** @param {string} beside */
  const measure = async beside => {
    await sleep(2000);
    const before = await ticks();
    await sleep(1000 * seconds);
    const [sum, count, onTime] = (await ticks()).map((value, at) => value - before[at]);
    console.log(`  with ${beside} slow clients: ${count} ticks of ${(1000 * sum / count).toFixed(2)} ms, ${count - onTime} over 16.7 ms`);
  };
  await measure('no');
  await lab.slowClients(server);
  await measure('1,000');
  await tab.join(server.link);
  console.log(`  and a first visit is in the match after ${(await tab.page.evaluate(() => performance.now() / 1000)).toFixed(2)} s`);
}

/** The swarm's measuring player runs in the page, on its frames and timers, beside three native ones. Nothing is drawn,
 * as a software renderer would set the pace. @param {Lab} lab @param {Browser} browser */
async function feel(lab, {tab}) {
  for (const enemies of [12, 0]) {
    const server = await lab.server([...quietMatch(lab, emptyRoom(33, 23)), '--damage-scale', '0', '--enemies', `${enemies}`]);
    const {link} = await lab.badLink(server);
    lab.startOnServer([program('gridfire-swarm'), `127.0.0.1:${server.port}`, '--count', '3', '--style', 'measure', '--seconds', '3600',
      '--delay', '150', '--jitter', '15', '--loss', '5']);
    await tab.open(link.split('#')[0]);
    await tab.frames();
    const probe = await tab.page.evaluateHandle(target => {
      window.gridfire.loop.stop();
      const player = new window.gridfire.module.FeelProbe(target);
      let timer = 0;
      const between = () => {
        clearTimeout(timer);
        timer = window.setTimeout(between, Math.min(100, Math.ceil(player.stepBetweenFrames())));
      };
      const frame = () => {
        requestAnimationFrame(frame);
        player.step();
        between();
      };
      frame();
      return player;
    }, link);
    await sleep(6000 * seconds);
    console.log(`  at 150 ms ±15 and 5% loss, with ${enemies} enemies:`, await probe.evaluate(player => player.report()));
    await tab.page.goto('about:blank');
    await lab.tidy();
  }
}

/** Plays with real keys for SOAK_MINUTES. Every fifth minute begins with a blackout of 4 to 6 seconds, and every
 * seventh with a new port. It fails if the player is ever dropped. @param {Lab} lab @param {Browser} browser */
async function soak(lab, {tab}) {
  const server = await lab.server(['--mode', 'dm', '--bots', '4', '--score-limit', '0', '--time-limit', '0']);
  const {link, rebind} = await lab.badLink(server, {delay: 150, jitter: 40, loss: 10});
  const first = await tab.join(link);
  // A software renderer pays for each pixel.
  await tab.page.evaluate(() => Object.assign(document.querySelector('canvas')?.style ?? {}, {width: '160px', height: '90px'}) && undefined);
  for (let minute = 1; minute <= Number(process.env.SOAK_MINUTES ?? 30); ++minute) {
    const end = Date.now() + 60_000;
    if (minute % 7 === 0) rebind();
    if (minute % 5 === 0) {
      const length = 4 + minute / 5 % 3;
      await lab.blackOut(length);
      const returned = Date.now();
      const {snapshots} = await tab.state();
      await tab.until('snapshots come again', state => state.snapshots > snapshots + 3);
      console.log(`  ${((Date.now() - returned) / 1000).toFixed(1)} s after a blackout of ${length} s, play goes on`);
    }
    const before = await tab.state();
    while (Date.now() < end) {
      for (const key of 'wdsa') await xdotool('keydown', key, 'mousedown', 1, 'sleep', 1.5, 'keyup', key, 'mouseup', 1);
      await tab.pointAt(100, 60);
    }
    const state = await tab.state();
    const memory = await tab.page.evaluate(() => window.gridfire.module.HEAPU8.length >> 20);
    console.log(`  minute ${minute}: ${state.snapshots} snapshots, ${state.shots} shots, ${state.round_trip_ms?.toFixed(0)} ms, ` +
      `${(100 * state.loss).toFixed(0)}% loss, ${memory} MiB`);
    assert.deepEqual([state.screen, state.id, state.decode_errors, tab.errors], ['match', first.id, 0, []]);
    assert.ok(state.snapshots > before.snapshots);
  }
  assert.doesNotMatch(server.running.output, /lost the connection/);
}

/** @type {Record<string, (typeof visits)[]>} */
const parts = {'page': [visits, slowClients, crowdedFrame], 'page-feel': [feel], soak: [soak]};
const theLab = await Lab.open();
try {
  for (const name of browserNames) {
    console.log(name);
    // Firefox's clock would count whole milliseconds.
    const browser = await Browser.open(theLab, name, {width: 500, height: 280, preferences: {'privacy.reduceTimerPrecision': false}});
    theLab.keepAll();
    for (const part of parts[process.env.BENCH_PART ?? 'page']) {
      await part(theLab, browser);
      await browser.tab.page.goto('about:blank');
      await theLab.tidy();
    }
    await browser.stop();
  }
} finally {
  await theLab.close();
}
