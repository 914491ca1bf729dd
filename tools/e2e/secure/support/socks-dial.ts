// A `dial` function as the manual has it. The URL's query has the proxy's port and password.
import { SocksClient } from 'socks';

const { port, password } = Object.fromEntries(new URL(import.meta.url).searchParams);

async function dial(destination) {
  const proxy = { type: 5, host: '127.0.0.1', port: Number(port), userId: 'app', password };
  const { socket } = await SocksClient.createConnection({ command: 'connect', proxy, destination });
  return socket;
}
dial.moduleUrl = import.meta.url;
export default dial;
