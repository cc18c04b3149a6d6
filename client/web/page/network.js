import {goesByRelay, openChannel} from './channel.js';

/** With more bytes than this waiting to leave, a datagram is dropped: it would come too late to be of use. */
const mostBuffered = 4096;
const mostWaiting = 4096;
const mostAttempts = 5;
/** After this many milliseconds of silence another channel is dialled, in case the player has changed networks. */
const longestSilence = 4000;
/** So it is once nothing could be sent for this many, as when only the way to the server has failed. */
const longestBacklog = 1500;
/** After this many milliseconds of silence only one datagram a second is sent. More would fill the browser's window,
 * which then holds input back for seconds once the link returns. */
const blackout = 700;
/** A channel stays open for this long after the game has left it, so that the last datagrams get out. */
const lingering = 300;

/** Fetches JSON from beside the page. Throws an error whose message is for the player. @param {string} path */
async function fetchJson(path) {
  const response = await fetch(path, {cache: 'no-store', signal: AbortSignal.timeout(10_000)}).catch(() => {
    throw new Error('The server does not answer. It may have stopped, or your network may be down.');
  });
  const body = await response.json().catch(() => ({error: `The server answers with error ${response.status}. Try again in a moment.`}));
  if (body.error || !response.ok) throw new Error(String(body.error ?? response.statusText));
  return body;
}

/** @typedef {import('./channel.js').Candidate} Candidate */
/** @typedef {{code: string, key: string, port: number, protocol: number, version: string}} Destination */

/** Carries datagrams to the page's own server, or through the page's hub. channel_link.cpp is its other half. */
class Link {
  ready = false;
  relayed = false;
  /** A hub's page holds the keys for all its servers, and over plain HTTP anyone on the way can change the page. */
  exposesIdentity = false;
  /** This says why the server could not be reached. */
  error = '';
  #destination;
  #onDatagram;
  /** @type {import('./channel.js').OpenChannel | undefined} */
  #open;
  /** @type {{bytes: Uint8Array, time: number}[]} */
  #arrived = [];
  #heard = 0;
  #sent = 0;
  #dialled = 0;
  #dialling = false;
  #closed = new AbortController();

  /** @param {Destination} destination @param {() => void} onDatagram */
  constructor(destination, onDatagram) {
    this.#destination = destination;
    this.#onDatagram = onDatagram;
    this.#dial().catch(error => { this.error = String(error.message); });
  }

  /** @param {AbortSignal} cancelled @param {() => void} onSlow */
  async #attempt(cancelled, onSlow) {
    const {code, key, port, protocol, version} = this.#destination;
    // With the key, a hub does not count the code as a guess.
    const server = await fetchJson(code ? `server.json?${new URLSearchParams({code, key})}` : 'server.json');
    if (server.protocol !== protocol) {
      throw new Error(`The server runs another version of Gridfire, ${server.version}, and this page is ${version}. ` +
        (server.hub ? 'The server and the hub need the same version.' : 'Reload the page.'));
    }
    if (!server.webrtc) throw new Error('This page belongs to a hub. Join one of its games by its code or its link.');
    this.exposesIdentity = Boolean(server.hub) && location.protocol !== 'https:';
    const open = await openChannel(server.webrtc, server.hub ? undefined : port, cancelled, onSlow);
    return {open, candidates: /** @type {Candidate[]} */ (server.webrtc.candidates)};
  }

  /**
   * A browser doubles its wait after each loss in a handshake, so a new attempt is started beside a slow one.
   * @returns {Promise<{open: import('./channel.js').OpenChannel, candidates: Candidate[]}>}
   */
  #firstToOpen() {
    const decided = new AbortController();
    this.#closed.signal.onabort = () => decided.abort();
    return new Promise((resolve, reject) => {
      let started = 0;
      const start = () => {
        if (started === mostAttempts) return;
        const number = ++started;
        this.#attempt(decided.signal, start).then(resolve, error => number === started && reject(error));
      };
      start();
    }).finally(() => decided.abort());
  }

  async #dial() {
    this.#dialling = true;
    try {
      const {open, candidates} = await this.#firstToOpen();
      this.#open?.peer.close();
      this.#open = open;
      open.channel.onmessage = event => this.#take(event);
      this.#heard = performance.now();
      this.ready = true;
      this.#watchRoute(open.peer, candidates);
    } finally {
      this.#dialling = false;
      this.#dialled = performance.now();
    }
  }

  /** @param {RTCPeerConnection} peer @param {Candidate[]} candidates */
  async #watchRoute(peer, candidates) {
    while (candidates.some(candidate => candidate.relay) && peer.signalingState !== 'closed') {
      this.relayed = await goesByRelay(peer, candidates).catch(() => this.relayed);
      await new Promise(resolve => setTimeout(resolve, 1000));
    }
  }

  /** @param {MessageEvent<ArrayBuffer>} event */
  #take({data, timeStamp}) {
    this.#heard = performance.now();
    if (this.#arrived.length < mostWaiting) this.#arrived.push({bytes: new Uint8Array(data), time: timeStamp});
    this.#onDatagram();
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    const channel = this.#open?.channel;
    const now = performance.now();
    const due = now - this.#heard < blackout || now - this.#sent > 1000;
    if (due && channel?.readyState === 'open' && channel.bufferedAmount < mostBuffered) {
      channel.send(bytes.slice());
      this.#sent = now;
    }
    const waited = (/** @type {number} */ since) => now - Math.max(since, this.#dialled);
    const failing = waited(this.#heard) > longestSilence || waited(this.#sent) > longestBacklog;
    if (failing && !this.#dialling) this.#dial().catch(console.warn);
  }

  take() {
    return this.#arrived.splice(0);
  }

  close() {
    this.#closed.abort();
    setTimeout(() => this.#open?.peer.close(), lingering);
  }
}

/** All that the page asks of the server that it came from. */
export class Network {
  onDatagram = () => {};

  /**
   * Returns a link to the server, or goes to the server's own page and returns nothing: the content security policy
   * lets a page ask only its own server for a channel.
   * @param {string} link @param {string} bareLink The same without its password. @param {Destination} destination
   */
  dial(link, bareLink, destination) {
    if (new URL('.', link).href !== this.pageUrl()) return location.assign(link);
    // A reload then joins again. A link that the player opened is left whole, to be passed on.
    if (!location.href.startsWith(bareLink)) history.replaceState(null, '', bareLink);
    return new Link(destination, () => this.onDatagram());
  }

  pageUrl() {
    return new URL('.', location.href).href;
  }

  isOnHub() {
    return fetchJson('server.json').then(own => Boolean(own.hub), () => false);
  }

  /** After this, a reload shows the menu. */
  forgetLink() {
    history.replaceState(null, '', '.');
  }

  /** Asks which servers this page can join. The result gets them later. */
  list() {
    /** @type {{servers?: object[], hub?: boolean, round_trip_ms?: number, trouble?: string}} */
    const result = {};
    const ask = async () => {
      const own = await fetchJson('server.json');
      result.hub = Boolean(own.hub);
      // The browser's own timing leaves out the wait for the game's next frame.
      const timing = /** @type {PerformanceResourceTiming | undefined} */ (performance.getEntriesByName(new URL('server.json', location.href).href).at(-1));
      result.round_trip_ms = timing ? timing.responseStart - timing.requestStart : 0;
      performance.clearResourceTimings();
      return own.hub ? (await fetchJson('api/servers')).servers : [own];
    };
    ask().then(servers => ({servers}), error => ({servers: [], trouble: error.message})).then(got => Object.assign(result, got));
    return result;
  }
}
