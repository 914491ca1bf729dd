import { type Abortable, type Clock, KafkaError } from '@x/protocol';
import { Alarm, abortable, abortError, deferred, ignore, onAbort } from '@x/shared';
import zookeeper, { type Client, type Exception, type Stat, type Transaction } from 'node-zookeeper-client';
import { BROKER_IDS } from '../znodes.ts';
import { type Controls, startClient } from './client.ts';
import { Lease } from './lease.ts';

/** Below a `Cluster`'s own limit for its `brokers` function, so that the error that names ZooKeeper comes first. */
const CONNECT_TIMEOUT_MS = 7000;
const FAREWELL_TIMEOUT_MS = 2000;
export const DEFAULT_SESSION_TIMEOUT_MS = 18_000;

export interface SessionOptions extends Abortable {
  readonly connect: string;
  readonly sessionTimeoutMs: number;
  readonly clock: Clock;
}

/** Called once, at the next change of what was read. Giving the same function again adds no second watch. */
export type Watcher = (event: { readonly path: string }) => void;

type Callback<T> = (error: Error | Exception | null, result: T) => void;

/** The answers of ZooKeeper that a write may expect. */
export type Refusal = 'NO_NODE' | 'NODE_EXISTS' | 'BAD_VERSION';

export interface Znode {
  readonly text: string;
  /** Rises with each write. */
  readonly version: number;
  /** The ids of the transactions that created it and last wrote it, which rise over the whole ensemble. */
  readonly createdIn: bigint;
  readonly writtenIn: bigint;
}

/** One ZooKeeper session. It rides out changes of server, and is over for good once it has expired. */
export class ZooKeeperSession {
  readonly connect: string;
  readonly #controls: Controls;
  readonly #client: Client;
  readonly #clock: Clock;
  readonly #ending = new AbortController();
  /** Each rejects one call that is under way. The library forgets those that it has queued. */
  readonly #pending = new Set<(reason: unknown) => void>();
  #alarm: Alarm | undefined;
  #closing: Promise<void> | undefined;

  /** Connects, and checks that a Kafka cluster lives at that address before anything is written there. */
  static async open(options: SessionOptions): Promise<ZooKeeperSession> {
    const session = new ZooKeeperSession(options);
    const startedAt = options.clock.now();
    const timer = options.clock.setTimer(CONNECT_TIMEOUT_MS, () => session.end(session.#unreachable()));
    try {
      const isKafka = await abortable(
        session.retry(() => session.exists(BROKER_IDS)),
        options.signal,
      );
      if (!isKafka) throw notKafka(options.connect);
      session.#keepAlive(new Lease(session.#client.getSessionTimeout(), startedAt));
      return session;
    } catch (error) {
      await session.close(options);
      throw error;
    } finally {
      timer.cancel();
    }
  }

  /** Runs `work` in a session of its own. */
  static async with<T>(options: SessionOptions, work: (session: ZooKeeperSession) => Promise<T>): Promise<T> {
    const session = await ZooKeeperSession.open(options);
    try {
      return await abortable(work(session), options.signal);
    } finally {
      await session.close(options);
    }
  }

  private constructor({ connect, sessionTimeoutMs, clock }: SessionOptions) {
    this.connect = connect;
    this.#clock = clock;
    this.#controls = startClient(connect, sessionTimeoutMs, clock);
    this.#client = this.#controls.client;
    this.#client.once('expired', () => this.end(this.#expired('the server says so')));
  }

  /** Aborts, with the cause, when the session is over. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  /** Repeats `attempt` after each lost connection. A write in it may have been made already, so it must look first. */
  async retry<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (;;) {
      if (signal?.aborted) throw abortError(signal);
      try {
        return await attempt();
      } catch (error) {
        // The library holds the next attempt until it has reconnected, so this cannot spin.
        if (!(error instanceof KafkaError && error.code === 'ZOOKEEPER_CONNECTION_LOSS')) throw error;
      }
    }
  }

  async exists(path: string, watcher?: Watcher): Promise<boolean> {
    const client = this.#client;
    const stat = await this.#call<unknown>(path, (done) =>
      watcher ? client.exists(path, watcher, done) : client.exists(path, done),
    );
    return stat !== null;
  }

  /** A znode's text, if it exists. The watcher also hears of its creation. */
  async read(path: string, watcher?: Watcher): Promise<string | undefined> {
    if (watcher && !(await this.exists(path, watcher))) return undefined;
    return (await this.readZnode(path))?.text;
  }

  async readZnode(path: string): Promise<Znode | undefined> {
    const reply = await this.#call<{ data: Buffer | undefined; stat: Stat }, 'NO_NODE'>(
      path,
      (done) => this.#client.getData(path, (error, data, stat) => done(error, { data, stat })),
      'NO_NODE',
    );
    if (reply === 'NO_NODE') return undefined;
    const { version, czxid, mzxid } = reply.stat;
    return {
      text: String(reply.data ?? ''),
      version,
      createdIn: czxid.readBigInt64BE(),
      writtenIn: mzxid.readBigInt64BE(),
    };
  }

  /** None, and no watch, if the znode does not exist. */
  async children(path: string, watcher?: Watcher): Promise<string[]> {
    const client = this.#client;
    const list = (done: Callback<string[]>) =>
      watcher ? client.getChildren(path, watcher, done) : client.getChildren(path, done);
    const names = await this.#call(path, list, 'NO_NODE');
    return names === 'NO_NODE' ? [] : names;
  }

  /** Creates a persistent znode and its parents, unless they exist. */
  async ensure(path: string): Promise<void> {
    if (!(await this.exists(path))) await this.#call(path, (done) => this.#client.mkdirp(path, done));
  }

  /** Makes all the changes or none. `path` is for messages. */
  async write<Expected extends Refusal = never>(
    path: string,
    changes: (transaction: Transaction) => void,
    ...expected: Expected[]
  ): Promise<'OK' | Expected> {
    const transaction = this.#client.transaction();
    changes(transaction);
    return this.#call<'OK', Expected>(
      path,
      (done) => transaction.commit((error) => done(error, 'OK')),
      ...expected,
    );
  }

  /** Gives the session up for `reason`, which every call rejects with from now on. */
  end(reason: KafkaError): void {
    if (this.ended.aborted) return;
    this.#alarm?.cancel();
    for (const reject of this.#pending) reject(reason);
    this.#ending.abort(reason);
  }

  /** Ends the session, which removes its ephemeral znodes at once if ZooKeeper can be reached. Never rejects. */
  close({ signal }: Abortable = {}): Promise<void> {
    this.end(new KafkaError('CLOSED', `The session with ZooKeeper at ${this.connect} is closed.`));
    this.#closing ??= this.#sayFarewell();
    const hurry = signal && onAbort(signal, this.#controls.destroy);
    return this.#closing.finally(() => hurry?.remove());
  }

  async #sayFarewell(): Promise<void> {
    if (this.#client.getState() === zookeeper.State.SYNC_CONNECTED) {
      const gone = deferred();
      const timer = this.#clock.setTimer(FAREWELL_TIMEOUT_MS, gone.resolve);
      this.#client.once('disconnected', gone.resolve).close();
      await gone.promise;
      timer.cancel();
    }
    this.#controls.destroy();
  }

  #keepAlive(lease: Lease): void {
    const alarm = new Alarm(this.#clock, () => tick());
    const answered = () => {
      lease.probeAnswered();
      tick();
    };
    const tick = () => {
      if (this.ended.aborted) return;
      const step = lease.step(this.#clock.now());
      if (step === 'expire')
        return this.end(this.#expired('no answer came in time, or the event loop was blocked'));
      if (step === 'probe') this.retry(() => this.exists(BROKER_IDS)).then(answered, ignore);
      if (step === 'reconnect') this.#controls.dropSocket();
      alarm.ringBy(lease.dueAt);
    };
    this.#alarm = alarm;
    tick();
  }

  #call<T, Expected extends Refusal = never>(
    path: string,
    start: (done: Callback<T>) => void,
    ...expected: Expected[]
  ): Promise<T | Expected> {
    return new Promise((resolve, reject) => {
      this.ended.throwIfAborted();
      this.#pending.add(reject);
      start((error, result) => {
        this.#pending.delete(reject);
        if (!error) return resolve(result);
        const refusal = expected.find((name) => name === error.name);
        if (refusal) resolve(refusal);
        else reject(this.#failure(error, path));
      });
    });
  }

  #failure(cause: Error | Exception, path: string): KafkaError {
    if (cause.name === 'SESSION_EXPIRED') return this.#expired('the server says so');
    const advice = cause.name === 'NO_AUTH' ? ' Its ACL must be open to clients without credentials.' : '';
    const message = `A request for ${path} to ZooKeeper at ${this.connect} ended with ${cause.name}.${advice}`;
    const lost = cause.name === 'CONNECTION_LOSS';
    return new KafkaError(lost ? 'ZOOKEEPER_CONNECTION_LOSS' : 'ZOOKEEPER_ERROR', message, {
      retriable: lost,
      cause,
    });
  }

  #expired(why: string): KafkaError {
    const message = `The session with ZooKeeper at ${this.connect} has expired: ${why}.`;
    return new KafkaError('ZOOKEEPER_SESSION_EXPIRED', message, { retriable: true });
  }

  #unreachable(): KafkaError {
    const cause = this.#controls.lastError();
    const why = cause
      ? ((cause as NodeJS.ErrnoException).code ?? cause.message)
      : 'nothing there answers as ZooKeeper does';
    return new KafkaError(
      'ZOOKEEPER_UNREACHABLE',
      `ZooKeeper at ${this.connect} was not reached within ${CONNECT_TIMEOUT_MS} ms: ${why}. ` +
        "Check that it runs, and that this is the brokers' zookeeper.connect, not a broker's address.",
      { retriable: true, cause },
    );
  }
}

function notKafka(connect: string): KafkaError {
  return new KafkaError(
    'ZOOKEEPER_NO_CLUSTER',
    `ZooKeeper at ${connect} has no ${BROKER_IDS}, so no Kafka cluster lives there. ` +
      "Give the brokers' zookeeper.connect in full, with its chroot path.",
  );
}
