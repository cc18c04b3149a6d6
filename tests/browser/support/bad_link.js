// node bad_link.js PORT SERVER_PORT DELAY_MS JITTER_MS LOSS_PERCENT [LARGEST_BYTES]
// Passes UDP on to a server on this machine, and delays, reorders and drops it. The delay is added to the round trip,
// and the rest applies each way. SIGUSR2 gives every client a new port, as a router does that has forgotten them.
import {createSocket} from 'node:dgram';

const [port, serverPort, delay, jitter, loss, largest = Infinity] = process.argv.slice(2).map(Number);
const front = createSocket('udp4');
/** @type {Map<string, import('node:dgram').Socket>} */
const flows = new Map();

/** @param {import('node:dgram').Socket} socket @param {Buffer} datagram @param {number} toPort @param {string} address */
function pass(socket, datagram, toPort, address) {
  if (Math.random() * 100 < loss || datagram.length > largest) return;
  setTimeout(() => socket.send(datagram, toPort, address), Math.max(0, delay / 2 + (2 * Math.random() - 1) * jitter));
}

front.on('message', (datagram, client) => {
  const name = `${client.address} ${client.port}`;
  const flow = flows.get(name) ?? createSocket('udp4').on('message', answer => {
    if (flows.get(name) === flow) pass(front, answer, client.port, client.address);
  });
  flows.set(name, flow);
  pass(flow, datagram, serverPort, '127.0.0.1');
});
process.on('SIGUSR2', () => flows.clear());
front.bind(port, () => console.log('ready'));
