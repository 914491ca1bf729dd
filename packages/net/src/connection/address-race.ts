import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import type { BrokerMetadata, Capabilities, KafkaError } from '@x/protocol';
import { Alarm, ignore, queueMicrotask } from '@x/shared';
import { Connection } from './connection.ts';
import { STAGES } from './diagnosis.ts';
import type { LinkSettings } from './settings.ts';
import { negotiateVersions } from './versions.ts';

/** An address that has not answered in this time is not given up, but the next is tried beside it. */
const STAGGER_MS = 500;

export interface RaceListener<Ready> {
  /** Finishes the handshake on the connection that won. */
  open(connection: Connection, capabilities: Capabilities): Promise<Ready>;
  opened(ready: Ready): void;
  /** The connection that won has ended, or every address has failed. */
  ended(connection: Connection, error: KafkaError): void;
}

/**
 * Connects to the first address of a broker's name that answers ApiVersions. Node's own `autoSelectFamily` drops an
 * address that is merely slow, and keeps one that accepts the connection and then hangs or closes it.
 */
export class AddressRace<Ready> {
  readonly #broker: BrokerMetadata;
  readonly #settings: LinkSettings;
  readonly #listener: RaceListener<Ready>;
  readonly #deadline: number;
  readonly #alarm: Alarm;
  readonly #connections: Connection[] = [];
  #untried: LookupAddress[] = [];
  #staggerMs = STAGGER_MS;
  /** The connection that won, or whose failure is reported. */
  #chosen: Connection | undefined;

  constructor(broker: BrokerMetadata, settings: LinkSettings, listener: RaceListener<Ready>) {
    this.#broker = broker;
    this.#settings = settings;
    this.#listener = listener;
    this.#deadline = settings.clock.now() + settings.connectTimeoutMs;
    this.#alarm = new Alarm(settings.clock, () => this.#tryNext(), { background: true });
  }

  start(): void {
    // The first connection looks the name up, under its own deadline. For an IP address or `dial`, Node never does.
    this.#try((host, options, done) => {
      const lookup: LookupFunction =
        this.#connections[0]?.tls?.lookup ?? process.getBuiltinModule('node:dns').lookup;
      lookup(host, { ...options, all: true }, (error, found, family = 0) => {
        const [first, ...others] = Array.isArray(found) ? found : [{ address: found, family }];
        if (error || !first) return done(error, '');
        this.#untried = others;
        this.#staggerMs = Math.min(STAGGER_MS, this.#settings.connectTimeoutMs / 2 / others.length);
        this.#staggerNext();
        done(null, first.address, first.family);
      });
    });
  }

  end(error: KafkaError): void {
    const connection = this.#chosen ?? this.#connections[0];
    if (!connection) return;
    const hadEnded = !this.#chosen && connection.error;
    this.#choose(connection);
    if (hadEnded) this.#listener.ended(connection, error);
    else connection.end(error);
  }

  #try(lookup: LookupFunction): void {
    const onEnd = (error: KafkaError) => {
      if (connection === this.#chosen) this.#listener.ended(connection, error);
      else if (!this.#chosen) this.#failed();
    };
    const connection = new Connection(this.#broker, this.#settings, onEnd, lookup);
    this.#connections.push(connection);
    const steps = async () => {
      const capabilities = await negotiateVersions(connection);
      if (connection.error) throw connection.error;
      this.#choose(connection);
      return this.#listener.open(connection, capabilities);
    };
    // A failure arrives through the connection's end.
    connection.handshake(steps).then((ready) => this.#listener.opened(ready), ignore);
  }

  #tryNext(): void {
    const next = this.#untried.shift();
    if (!next || this.#chosen) return;
    this.#staggerNext();
    this.#try((_host, _options, done) => queueMicrotask(() => done(null, next.address, next.family)));
  }

  #staggerNext(): void {
    this.#alarm.cancel();
    if (this.#untried.length > 0 && !this.#chosen)
      this.#alarm.ringBy(this.#settings.clock.now() + this.#staggerMs);
  }

  #failed(): void {
    if (this.#settings.clock.now() < this.#deadline) {
      this.#tryNext();
      if (this.#chosen || this.#connections.some(({ error }) => !error)) return;
    }
    // The address that came furthest says the most about the cause.
    const progress = ({ stage, error }: Connection) => STAGES.indexOf(stage) + (error?.retriable ? 0 : 0.5);
    const furthest = this.#connections
      .filter(({ error }) => error)
      .reduce((best, each) => (progress(each) >= progress(best) ? each : best));
    this.#choose(furthest);
    if (furthest.error) this.#listener.ended(furthest, furthest.error);
  }

  #choose(connection: Connection): void {
    this.#chosen = connection;
    this.#alarm.cancel();
    for (const other of this.#connections) if (other !== connection) other.retire();
  }
}
