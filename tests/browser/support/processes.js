import {execFile, spawn} from 'node:child_process';
import {once} from 'node:events';
import {setTimeout as sleep} from 'node:timers/promises';
import {promisify} from 'node:util';

/** Runs a command to its end, and gives what it printed. @param {string[]} words */
export async function run([program, ...words]) {
  return (await promisify(execFile)(program, words, {timeout: 120_000})).stdout;
}

/**
 * Asks until the answer is truthy, and gives that answer. An error counts as a no.
 * @template T @param {string} what @param {() => T | Promise<T>} ask @returns {Promise<NonNullable<T>>}
 */
export async function eventually(what, ask, seconds = 90) {
  let cause;
  for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline; await sleep(50)) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting until ${what}.`, {cause});
}

/** A program that runs beside a test. It ends with the test's process at the latest. */
export class Background {
  /** This is all that it has printed, on either stream. */
  output = '';
  #ended;

  /** @param {string[]} words @param {NodeJS.ProcessEnv} environment */
  constructor(words, environment = {}) {
    this.process = spawn('setpriv', ['--pdeathsig', 'TERM', ...words], {env: {...process.env, ...environment}, stdio: ['ignore', 'pipe', 'pipe']});
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on('data', text => { this.output += text; });
    this.#ended = once(this.process, 'exit');
  }

  /** Waits until it has printed something that matches. @param {RegExp} pattern */
  async printed(pattern) {
    await eventually(`it prints ${pattern}`, () => pattern.test(this.output) || this.process.exitCode !== null);
    const match = pattern.exec(this.output);
    if (!match) throw new Error(`It ended without printing ${pattern}:\n${this.output}`);
    return match;
  }

  async stop() {
    this.process.kill();
    await this.#ended;
  }
}
