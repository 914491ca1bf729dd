// The third parties of a secure connection, on loopback. Each stops with its test.
import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { createRequire } from 'node:module';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { unsignedToken } from '@x/testkit/fixtures';
import { onTestFinished } from 'vitest';

export const CLIENT = { clientId: 'billing', clientSecret: 'hunter2+/=' };

export async function listen(server, onFinished = onTestFinished) {
  const sockets = new Set();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => void socket.destroy());
  onFinished(() => {
    server.close();
    cut();
  });
  return { port: server.address().port, cut };
}

export function forward(socket, port) {
  const target = connect(port, '127.0.0.1').on('error', () => {});
  target.on('close', () => socket.destroy());
  socket.on('close', () => target.destroy());
  socket.pipe(target).pipe(socket);
}

/** Issues tokens for `app` to `CLIENT`. While `down` is set, it answers 503. */
export async function tokenEndpoint({ lifetimeMs = 3_600_000, tls, onFinished } = {}) {
  const endpoint = { url: '', down: false, requests: [] };
  const answer = async (request, response) => {
    endpoint.requests.push(Object.fromEntries(new URLSearchParams(await text(request))));
    const isKnown =
      request.headers.authorization === `Basic ${btoa(`${CLIENT.clientId}:${CLIENT.clientSecret}`)}`;
    if (endpoint.down) response.writeHead(503).end();
    else if (!isKnown) response.writeHead(401).end('{"error":"invalid_client"}');
    else
      response.end(
        JSON.stringify({ access_token: unsignedToken('app', lifetimeMs), expires_in: lifetimeMs / 1000 }),
      );
  };
  const { port } = await listen(tls ? createHttpsServer(tls, answer) : createHttpServer(answer), onFinished);
  endpoint.url = `${tls ? 'https' : 'http'}://127.0.0.1:${port}/token`;
  return endpoint;
}

/** SOCKS 5 with the password "proxy-secret". It leads to the ports of `brokers` on loopback, and nowhere else. */
export async function socksProxy(brokers, onFinished = onTestFinished) {
  const ports = brokers.map((address) => Number(address.split(':')[1]));
  async function serve(socket) {
    const read = async () => (await once(socket, 'data'))[0];
    await read();
    socket.write(Buffer.of(5, 2));
    if (!(await read()).includes('proxy-secret')) return socket.end(Buffer.of(1, 1));
    socket.write(Buffer.of(1, 0));
    const request = await read();
    const port = request.readUInt16BE(request.length - 2);
    if (!ports.includes(port)) return socket.destroy();
    socket.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    forward(socket, port);
  }
  const server = createServer((socket) => serve(socket).catch(() => socket.destroy()));
  const { port, cut } = await listen(server, onFinished);
  const urlWith = (password) =>
    `${new URL('./socks-dial.ts', import.meta.url)}?port=${port}&password=${password}`;
  const dialWith = async (password) => (await import(urlWith(password))).default;
  return { cut, dialWith, dial: await dialWith('proxy-secret'), dialUrl: urlWith('proxy-secret') };
}

/** Whether there is a KDC and the addon is built. Under CI both must be there. */
export function hasKerberos(kerberos) {
  try {
    if (!kerberos) throw new Error('There is no krb5kdc on the PATH.');
    createRequire(import.meta.resolve('@x/kerberos'))('kerberos');
    return true;
  } catch (error) {
    if (process.env.CI === 'true') throw error;
    return false;
  }
}
