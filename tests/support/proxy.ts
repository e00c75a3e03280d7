import { once } from 'node:events';
import http from 'node:http';
import { connect } from 'node:net';
import { whenStopping } from './served';

/**
 * A reverse proxy on this machine for the server at `port`. While `passesSockets` is off it drops the upgrade, as nginx
 * does by default, and while `holdsSockets` is on it never answers one. `host` replaces the Host header. `cut` ends the sockets that it has passed.
 */
export async function proxyTo(port, { passesSockets = true, holdsSockets = false, host = undefined } = {}) {
  const streams = new Set();
  const headersOf = ({ headers }) => ({ ...headers, host: host ?? headers.host });
  const server = http.createServer((request, response) => {
    const options = { host: '127.0.0.1', port, path: request.url, method: request.method, headers: headersOf(request) };
    const onward = http.request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    request.pipe(onward.on('error', () => response.writeHead(502).end()));
  });
  server.on('upgrade', (request, stream) => {
    if (proxy.holdsSockets) return streams.add(stream.on('error', () => stream.destroy()));
    const { upgrade, ...plain } = headersOf(request);
    const headers = proxy.passesSockets ? { ...plain, upgrade } : { ...plain, connection: 'close' };
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(port, '127.0.0.1');
    onward.write(`GET ${request.url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    for (const end of [stream, onward]) streams.add(end.on('error', () => (stream.destroy(), onward.destroy())));
    stream.pipe(onward).pipe(stream);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    port: server.address().port,
    passesSockets,
    holdsSockets,
    cut: () => streams.forEach((stream) => stream.destroy()),
    close() {
      proxy.cut();
      server.close().closeAllConnections();
    },
  };
  return whenStopping(proxy);
}
