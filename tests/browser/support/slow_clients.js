// node slow_clients.js URL COUNT
// Holds so many connections to a page's server, each from an address of its own in 10.77.0.0/16. A third say nothing, a
// third trickle in a request, and a third ask for the game and never read it. One that is closed comes back in a second.
import {connect} from 'node:net';

const url = new URL(process.argv[2]);
const count = Number(process.argv[3]);
const game = `/${/src="(\w+)\/main\.js/.exec(await (await fetch(url)).text())?.[1]}/gridfire.wasm`;
const connected = new Set();

/** @param {number} number */
function hold(number) {
  const socket = connect({host: url.hostname, port: Number(url.port), localAddress: `10.77.${number >> 7}.${1 + number % 128}`});
  const kind = number % 3;
  socket.on('error', () => {}).on('connect', () => {
    if (connected.size < count && connected.add(number).size === count) console.log('all have connected');
    if (kind > 0) socket.write(`GET ${game} HTTP/1.1\r\nHost: ${url.host}\r\n${kind === 1 ? 'Accept: ' : '\r\n'}`);
  });
  if (kind < 2) socket.resume();
  const trickle = setInterval(() => kind === 1 && socket.write('x'), 1000);
  socket.on('close', () => {
    clearInterval(trickle);
    setTimeout(hold, 1000, number);
  });
}

for (let number = 0; number < count; ++number) setTimeout(hold, number, number);
