import {mkdtempSync, readlinkSync, rmSync} from 'node:fs';
import {networkInterfaces, tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {Background, eventually, run} from './processes.js';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
/** @param {string} name */
export const program = name => join(process.env.PROGRAMS ?? join(root, 'build/bin'), name);

/** The servers' machine has these addresses. A browser gives a page from them none of the rights of localhost. */
export const serverAddress = {v4: '192.168.77.1', v6: 'fd00:77::1'};
/** A browser plays over either family, and a server shows an IPv6 origin as its prefix. */
export const playerOrigin = /^(192\.168\.77\.2\b|fd00:77::)/;

/** A running `gridfire-server`. */
export class Server {
  link = '';

  /** @param {Lab} lab @param {number} port @param {string} dataFolder @param {string[]} command */
  constructor(lab, port, dataFolder, command) {
    this.lab = lab;
    this.port = port;
    this.dataFolder = dataFolder;
    this.running = lab.startOnServer([...command, '--port', `${port}`, '--data-dir', dataFolder]);
  }

  /** This is what follows the `#` in its link. */
  get key() {
    return this.link.split('#')[1];
  }

  /** Gives the reply as JSON. @param {string[]} words */
  async admin(...words) {
    return JSON.parse(await this.lab.runOnServer(
      [program('gridfire-server'), 'admin', `127.0.0.1:${this.port}`, '--data-dir', this.dataFolder, '--json', ...words]));
  }
}

/**
 * Two machines on one wire: this process's network namespace is the players', and a second is the servers'. It also has
 * a screen with a window manager. tests/browser/run gives each test file a namespace of its own to build it in.
 */
export class Lab {
  #scratch = mkdtempSync(join(tmpdir(), 'gridfire-browser-'));
  /** @type {{stop(): Promise<void>}[]} */
  #lasting = [];
  /** @type {{stop(): Promise<void>}[]} */
  #started = [];
  /** @type {string[]} */
  #enterServer = [];
  #nextPort = 7440;

  static async open(screenSize = '1280x900') {
    if (Object.values(networkInterfaces()).flat().some(address => !address?.internal)) {
      throw new Error('This needs a network namespace of its own. Start it by tests/browser/run.');
    }
    const lab = new Lab();
    await lab.#wire();
    return lab.addScreen(screenSize);
  }

  /** This is all that a lab needs in a network that somebody else has built. */
  async addScreen(screenSize = '1280x900') {
    const screen = this.start(['Xvfb', '-displayfd', '1', '-nolisten', 'unix', '-screen', '0', `${screenSize}x24`]);
    process.env.DISPLAY = `:${(await screen.printed(/^(\d+)$/m))[1]}`;
    this.start(['openbox']);
    await eventually('the window manager runs', () => run(['xdotool', 'get_num_desktops']));
    await run(['xdotool', 'mousemove', '9999', '9999']);
    this.keepAll();
    return this;
  }

  async #wire() {
    const {pid} = this.start(['unshare', '--net', 'sleep', 'infinity']).process;
    await eventually('the namespace exists', () => readlinkSync(`/proc/${pid}/ns/net`) !== readlinkSync('/proc/self/ns/net'));
    this.#enterServer = ['nsenter', `--net=/proc/${pid}/ns/net`];
    await run(['ip', 'link', 'add', 'name', 'lan', 'type', 'veth', 'peer', 'name', 'lan', 'netns', `${pid}`]);
    /** A browser gathers addresses only where there is a default route. The kernel's own link-local address would come up to
     * two seconds later, and Chromium aborts its downloads whenever an address appears.
     * @param {number} own @param {number} other */
    const setUp = (own, other) => ['sh', '-ec', `ip link set lo up; ip link set lan addrgenmode none; ip link set lan up
      ip address add fe80::${own}/64 dev lan nodad
      ip address add 192.168.77.${own}/24 dev lan; ip address add fd00:77::${own}/64 dev lan nodad
      ip route add default via 192.168.77.${other}; ip -6 route add default via fd00:77::${other}`];
    await run(setUp(2, 1));
    await this.runOnServer(setUp(1, 2));
    await eventually('the wire is up', async () => (await run(['ip', 'link', 'show', 'lan'])).includes('state UP'));
  }

  /** Makes a folder that goes with the lab. */
  folder() {
    return mkdtempSync(join(this.#scratch, 'folder-'));
  }

  /** Has `thing` stopped by `tidy`. @template {{stop(): Promise<void>}} T @param {T} thing */
  keep(thing) {
    this.#started.push(thing);
    return thing;
  }

  /** Spares from `tidy` all that is running. */
  keepAll() {
    this.#lasting.push(...this.#started.splice(0));
  }

  /** Starts a program on the players' machine. @param {string[]} words @param {NodeJS.ProcessEnv} [environment] */
  start(words, environment) {
    return this.keep(new Background(words, environment));
  }

  /** @param {string[]} words */
  startOnServer(words) {
    return this.start([...this.#enterServer, ...words]);
  }

  /** @param {string[]} words */
  runOnServer(words) {
    return run([...this.#enterServer, ...words]);
  }

  /** Adds a rule to the servers' machine until `tidy`. @param {'filter' | 'nat'} type @param {string} rule */
  async firewall(type, rule) {
    const hook = type === 'nat' ? 'prerouting priority dstnat' : 'input priority filter';
    await this.runOnServer(['nft', `table inet lab { chain ${type} { type ${type} hook ${hook}; ${rule}; }; }`]);
  }

  /** Starts a server on a port that no other has had, so that its page has a storage of its own.
   * @param {string[]} flags */
  async server(flags = [], {port = this.#nextPort++, dataFolder = this.folder(), command = [program('gridfire-server')]} = {}) {
    const server = new Server(this, port, dataFolder, [...command, ...flags]);
    const [, key] = await server.running.printed(/Link for .*#([\w-]{43})/);
    server.link = `http://${serverAddress.v4}:${port}/#${key}`;
    return server;
  }

  /** Lets players reach `server` only over a bad link, and gives the link that leads there. See bad_link.js.
   * @param {Server} server */
  async badLink(server, {delay = 150, jitter = 15, loss = 5, largest = Infinity} = {}) {
    const port = this.#nextPort++;
    const relay = this.startOnServer(['node', fileURLToPath(new URL('bad_link.js', import.meta.url)),
      ...[port, server.port, delay, jitter, loss, largest].map(String)]);
    await relay.printed(/ready/);
    await this.firewall('filter', `iifname lan udp dport ${server.port} drop`);
    return {link: `${server.link}:${port}`, rebind: () => relay.process.kill('SIGUSR2')};
  }

  /** Drops all that crosses the wire for so many seconds. @param {number} seconds */
  async blackOut(seconds) {
    const atBothEnds = (/** @type {string} */ command) => Promise.all([run(['nft', command]), this.runOnServer(['nft', command])]);
    await atBothEnds('table inet blackout { chain wire { type filter hook input priority filter; iifname lan drop; }; }');
    await sleep(1000 * seconds);
    await atBothEnds('delete table inet blackout');
  }

  /** Keeps a thousand slow clients on the server's page until `tidy`. See slow_clients.js. @param {Server} server */
  async slowClients(server) {
    await run(['ip', 'route', 'replace', 'local', '10.77.0.0/16', 'dev', 'lo']);
    const clients = this.start(['node', fileURLToPath(new URL('slow_clients.js', import.meta.url)), server.link, '1000']);
    await clients.printed(/all have connected/);
  }

  /** Stops all that has been started since the lab was opened, and drops the firewall's rules. */
  async tidy() {
    for (const thing of this.#started.splice(0).reverse()) await thing.stop();
    if (this.#enterServer.length > 0) await this.runOnServer(['nft', 'flush', 'ruleset']);
  }

  async close() {
    await this.tidy();
    for (const thing of this.#lasting.reverse()) await thing.stop();
    rmSync(this.#scratch, {recursive: true, force: true});
  }
}
