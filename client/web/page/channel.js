// Opens a WebRTC data channel to a server. No offer goes to the server: its answer is made up here from server.json.

/** @typedef {{address: string, port: number, relay: boolean}} Candidate */
/** @typedef {{fingerprint: string, ufrag: string, password: string, port: number, candidates: Candidate[]}} ChannelAccess */
/** @typedef {{peer: RTCPeerConnection, channel: RTCDataChannel}} OpenChannel */

/** These are milliseconds: for the server to answer at all, and then for a handshake whose repeats come ever more slowly. */
const longestWait = 10_000;
const longestHandshake = 20_000;
/** A handshake that takes more milliseconds than this has lost a few packets. */
const slowHandshake = 4000;
const stalledText = 'The server answers, but the connection to it could not be set up. Your network may lose many packets, ' +
  'or all large ones, as some VPNs do. Try again, or try another network or browser.';

/**
 * Lists where to try, best first. The URL's host leads, as it is all that works behind a port mapping.
 * @param {ChannelAccess} access @param {number | undefined} linkPort This is undefined on a hub's page.
 */
function candidatesOf(access, linkPort) {
  const address = location.hostname.replace(/^\[|\]$/g, '').replace(/^localhost$/, '127.0.0.1');
  const own = linkPort === undefined ? [] : [linkPort, access.port].map(port => ({address, port, relay: false}));
  return [...own, ...access.candidates].filter((candidate, at, all) =>
    at === all.findIndex(other => other.address === candidate.address && other.port === candidate.port));
}

/** @param {ChannelAccess} access @param {string} mid @param {string} ownPassword */
function answerOf({ufrag, password, fingerprint, candidates}, mid, ownPassword) {
  // A hub relays only to a browser that accepts a check, which the hub must sign.
  const consent = candidates.some(({relay}) => relay) ? ownPassword : '';
  // The random part names this visit, so that the server can follow it to another address.
  const visit = [...crypto.getRandomValues(new Uint8Array(8))].map(byte => byte.toString(16).padStart(2, '0')).join('');
  return ['v=0', 'o=- 1 1 IN IP4 0.0.0.0', 's=-', 't=0 0', 'a=ice-lite', `a=group:BUNDLE ${mid}`,
    'm=application 9 UDP/DTLS/SCTP webrtc-datachannel', 'c=IN IP4 0.0.0.0', `a=mid:${mid}`,
    `a=ice-ufrag:${ufrag}${visit}${consent}`, `a=ice-pwd:${password}`, `a=fingerprint:sha-256 ${fingerprint}`,
    'a=setup:passive', 'a=sctp-port:5000', 'a=max-message-size:1100', ''].join('\r\n');
}

/** @param {Candidate[]} candidates */
function blockedText(candidates) {
  const ports = [...new Set(candidates.map(candidate => candidate.port))].join(' or ');
  const named = /[a-z]/i.test(location.hostname) && !location.hostname.startsWith('[');
  return `The page loaded, but the server does not answer on UDP port ${ports}. Your network, a VPN or a browser ` +
    'extension may block UDP: try another network. Or its host has opened the port for TCP only' +
    (named ? ', or needs to set --public-address.' : '.');
}

/**
 * Gives a channel that is unordered and never resends, or throws an error whose message is for the player.
 * @param {ChannelAccess} access @param {number | undefined} linkPort @param {AbortSignal} cancelled
 * @param {() => void} onSlow This is called if the server has answered, and the handshake then drags on.
 * @returns {Promise<OpenChannel>}
 */
export async function openChannel(access, linkPort, cancelled, onSlow) {
  if (!window.RTCPeerConnection) {
    throw new Error('WebRTC is switched off in this browser, and the game needs it. Switch it on, or try another browser.');
  }
  const peer = new RTCPeerConnection();
  try {
    const channel = peer.createDataChannel('', {negotiated: true, id: 0, ordered: false, maxRetransmits: 0});
    channel.binaryType = 'arraybuffer';
    await peer.setLocalDescription();
    const [sdpMid, ownPassword] = [/a=mid:(\S+)/, /a=ice-pwd:(\S+)/].map(line => line.exec(peer.localDescription?.sdp ?? '')?.[1] ?? '');
    await peer.setRemoteDescription({type: 'answer', sdp: answerOf(access, sdpMid, ownPassword)});
    const candidates = candidatesOf(access, linkPort);
    // They go in one at a time, so that one which the browser refuses, such as a name, spoils no other.
    candidates.forEach(({address, port, relay}, at) => {
      const candidate = `candidate:${at} 1 udp ${relay ? 1000 : 2130706431 - 256 * at} ${address} ${port} typ host`;
      peer.addIceCandidate({sdpMid, candidate}).catch(() => {});
    });
    await new Promise((resolve, reject) => {
      channel.onopen = resolve;
      cancelled.throwIfAborted();
      cancelled.addEventListener('abort', reject);
      const unanswered = setTimeout(() => reject(new Error(blockedText(candidates))), longestWait);
      // One lost check makes the state "disconnected" for a while, so only the first answer counts.
      peer.oniceconnectionstatechange = () => {
        if (peer.iceConnectionState !== 'connected') return;
        peer.oniceconnectionstatechange = null;
        clearTimeout(unanswered);
        setTimeout(() => channel.readyState === 'connecting' && !cancelled.aborted && onSlow(), slowHandshake);
        setTimeout(() => reject(new Error(stalledText)), longestHandshake);
      };
    });
    return {peer, channel};
  } catch (error) {
    peer.close();
    throw error;
  }
}

/** @param {RTCPeerConnection} peer @param {Candidate[]} candidates */
export async function goesByRelay(peer, candidates) {
  const reports = new Map();
  (await peer.getStats()).forEach(report => reports.set(report.id, report));
  // Firefox marks the pair that is in use, and the others name it in the transport.
  const chosen = [...reports.values()].find(report => report.selected || report.selectedCandidatePairId);
  const remote = reports.get((reports.get(chosen.selectedCandidatePairId) ?? chosen).remoteCandidateId);
  return candidates.some(({address, port, relay}) => relay && address === remote.address && port === remote.port);
}
