import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {playerOrigin, program, serverAddress} from './support/lab.js';
import {eventually, run} from './support/processes.js';
import {inEachBrowser, quietMatch, standing, walk} from './support/suite.js';

/** @param {import('./support/lab.js').Server} server @returns {Promise<string>} */
const addressOfPlayer = async server => (await server.admin('players')).players[0].address;

inEachBrowser({
  async 'A player joins over IPv6 alone'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await lab.firewall('filter', 'iifname lan meta nfproto ipv4 drop');
    await tab.join(`http://[${serverAddress.v6}]:${server.port}/#${server.key}`);
    await walk(tab);
    assert.match(await addressOfPlayer(server), /fd00:77:/);
  },

  async 'A player joins behind a port mapping to another number'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await lab.firewall('nat', `iifname lan meta l4proto { tcp, udp } th dport 9000 redirect to :${server.port}`);
    await lab.firewall('filter', 'iifname lan meta l4proto { tcp, udp } ct status & dnat == 0 drop');
    await tab.join(`http://${serverAddress.v4}:9000/#${server.key}`);
    await walk(tab);
  },

  async 'A player joins through nginx, with HTTPS and under a path'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    const folder = lab.folder();
    await run(['openssl', 'req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-subj', '/CN=gridfire',
      '-keyout', join(folder, 'key.pem'), '-out', join(folder, 'certificate.pem')]);
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(kind => `${kind}_temp_path ${kind};`).join(' ');
    writeFileSync(join(folder, 'nginx.conf'), `daemon off; master_process off; pid nginx.pid; events {}
      http { access_log off; ${temporary}
        server { listen 443 ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
          location /play/ { proxy_pass http://127.0.0.1:${server.port}/; } } }`);
    lab.startOnServer(['nginx', '-e', 'stderr', '-p', folder, '-c', 'nginx.conf']);
    await eventually('nginx answers', () => run(['curl', '--noproxy', '*', '-fsk', `https://${serverAddress.v4}/play/server.json`]));
    await tab.join(`https://${serverAddress.v4}/play/#${server.key}:${server.port}`);
    await walk(tab);
    assert.match(await addressOfPlayer(server), playerOrigin);
  },

  async 'A large map comes over a link that drops and reorders and passes 1,200 bytes, and play outlives a rebinding'({lab, tab}) {
    const map = join(lab.folder(), 'large.csv');
    await run([program('gridfire-map'), 'generate', '--size', '256x256', '--seed', '1', '-o', map]);
    const server = await lab.server(['--map', map, '--mode', 'dm', '--bots', '0']);
    const {link, rebind} = await lab.badLink(server, {delay: 100, jitter: 30, loss: 10, largest: 1200});
    const before = await tab.join(link);
    assert.ok(before.bytes_in > 5000);
    rebind();
    const {snapshots} = await tab.state();
    const after = await tab.until('snapshots keep coming', state => state.snapshots > snapshots + 120);
    assert.deepEqual([after.id, after.decode_errors], [before.id, 0]);
    assert.ok(after.loss > 0);
  },

  async 'chromium: A thousand slow clients keep nobody from the page'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await lab.slowClients(server);
    await tab.join(server.link);
    await walk(tab);
  },

  async 'A player whose way to the server dies finds another, and plays on'({lab, tab}) {
    const server = await lab.server(quietMatch(lab));
    await lab.firewall('filter', 'iifname lan meta nfproto ipv6 meta l4proto udp drop');
    const {id} = await tab.join(server.link);
    await lab.runOnServer(['nft', 'flush', 'ruleset']);
    await lab.firewall('filter', 'iifname lan meta nfproto ipv4 meta l4proto udp drop');
    await eventually('the player comes by IPv6', async () => (await addressOfPlayer(server)).includes('fd00:77:'));
    await standing(tab);
    assert.doesNotMatch(server.running.output, /lost the connection/);
    assert.equal((await walk(tab)).id, id);
  },
});
