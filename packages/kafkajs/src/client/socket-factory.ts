import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import type { ConnectionOptions } from 'node:tls';
import type { Address, Dialer } from '@x/net';
import { queueMicrotask } from '@x/shared';
import type { ISocketFactory, KafkaConfig } from '../types/config.ts';

/**
 * A factory's socket may be a tunnel that is still being dug, or have TLS still to finish: only `onConnect` says
 * when it is ready. This stands before it, and is `connecting` until then.
 */
class FactorySocket extends Duplex {
  connecting = true;
  readonly #socket: Socket;

  constructor(factory: ISocketFactory, address: Address, ssl: KafkaConfig['ssl']) {
    super();
    const onConnect = () =>
      queueMicrotask(() => {
        this.connecting = false;
        this.emit('connect');
      });
    this.#socket = factory({ ...address, ssl: ssl as ConnectionOptions, onConnect });
    this.#socket.on('data', (chunk) => this.push(chunk));
    this.#socket.on('error', (error) => this.destroy(error));
    this.#socket.on('timeout', () => this.destroy(new Error('the socket timed out')));
    for (const ending of ['end', 'close']) this.#socket.on(ending, () => this.destroy());
  }

  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error | null) => void): void {
    this.#socket.cork();
    for (const [index, { chunk }] of chunks.entries())
      this.#socket.write(chunk, index === chunks.length - 1 ? done : undefined);
    this.#socket.uncork();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#socket.destroy();
    done(error);
  }

  setNoDelay(noDelay: boolean): this {
    this.#socket.setNoDelay(noDelay);
    return this;
  }

  /** Keep-alive is the factory's choice. */
  setKeepAlive(): this {
    return this;
  }

  ref(): void {
    this.#socket.ref();
  }

  unref(): void {
    this.#socket.unref();
  }
}

export function toDialer(factory: ISocketFactory, ssl: KafkaConfig['ssl']): Dialer {
  return (address) => new FactorySocket(factory, address, ssl) as unknown as Socket;
}
