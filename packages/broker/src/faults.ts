import { ErrorCode } from '@x/protocol/messages';
import { checkOptions, deferred, invalidOption, rule } from '@x/shared';

/** Which requests to disturb, and how: give exactly one of `delayMs`, `drop` and `error`. */
export interface Fault {
  /** Kafka's name for the request, such as `'Produce'` or `'OffsetCommit'`. */
  api: string;
  /** Whether to strike before the request is carried out, or after. Default: `'request'`. */
  on?: 'request' | 'reply' | undefined;
  /** Only requests to this node. Default: to any. */
  node?: number | undefined;
  /** Only requests with this client id. Default: with any. */
  clientId?: string | undefined;
  /** Strikes the requests that this node sends to replicate, and no client's. Default: only clients'. */
  follower?: number | undefined;
  /** How many to strike; `Infinity` lasts until `clear()`. Default: 1. */
  times?: number | undefined;
  /**
   * Holds it, and so all behind it on its connection, in ms; `Infinity` holds until `clear()`. A held request is
   * carried out even if its client has gone.
   */
  delayMs?: number | undefined;
  /** Loses it, and closes its connection. */
  drop?: true | undefined;
  /** Answers with this error of Kafka's, such as `'NOT_LEADER_OR_FOLLOWER'`. */
  error?: string | undefined;
}

export interface InjectedFault {
  /** How many requests or replies it has struck. */
  readonly hits: number;
  /** Resolves when it has struck `times` times, or has been cleared. */
  readonly done: Promise<void>;
  /** Ends the fault, and lets go of what it is holding. */
  clear(): void;
}

/** A request at one of the two points where a fault can strike. */
export interface Passage {
  readonly api: string;
  readonly on: 'request' | 'reply';
  readonly node: number;
  readonly clientId: string;
}

export interface Strike {
  readonly delayMs: number | undefined;
  readonly drop: boolean;
  readonly errorCode: number | undefined;
  /** What the fault is holding; `clear()` calls each. */
  readonly held: Set<() => void>;
}

interface ActiveFault {
  readonly fault: Fault;
  readonly strike: Strike;
  hit(): void;
}

const FETCHER = 'xkafka-replica-fetcher-';

export const fetcherClientId = (follower: number) => `${FETCHER}${follower}`;

function matches({ api, on = 'request', node, clientId, follower }: Fault, passage: Passage): boolean {
  if (api !== passage.api || on !== passage.on || (node ?? passage.node) !== passage.node) return false;
  if (follower !== undefined) return passage.clientId === fetcherClientId(follower);
  return clientId === undefined ? !passage.clientId.startsWith(FETCHER) : clientId === passage.clientId;
}

const errorCodes: ReadonlyMap<unknown, number> = new Map(Object.entries(ErrorCode));

export function checkFault(fault: Fault, apis: readonly string[], nodes: number): void {
  checkOptions('inject', fault, {
    api: rule.required(rule.oneOf(...apis)),
    on: rule.oneOf('request', 'reply'),
    node: rule.integer(1, nodes),
    clientId: rule.string,
    follower: rule.integer(1, nodes),
    times: rule.either(rule.integer(1), rule.oneOf(Infinity)),
    delayMs: rule.either(rule.integer(1), rule.oneOf(Infinity)),
    drop: rule.oneOf(true),
    error: rule.custom("the name of one of Kafka's errors, such as NOT_COORDINATOR", (name) =>
      Boolean(errorCodes.get(name)),
    ),
  });
  if ([fault.delayMs, fault.drop, fault.error].filter((effect) => effect !== undefined).length !== 1) {
    throw invalidOption('inject', 'give exactly one of "delayMs", "drop" and "error".');
  }
  if (fault.follower !== undefined && fault.clientId !== undefined) {
    throw invalidOption('inject', 'give "follower" or "clientId", not both.');
  }
}

/** The faults in force. The oldest one that matches strikes. */
export class Faults {
  readonly #active = new Set<ActiveFault>();

  add(fault: Fault): InjectedFault {
    const { times = 1, delayMs, drop = false, error } = fault;
    const strike: Strike = { delayMs, drop, errorCode: errorCodes.get(error), held: new Set() };
    const done = deferred();
    let hits = 0;
    const end = () => {
      this.#active.delete(active);
      done.resolve();
    };
    const active = { fault: { ...fault }, strike, hit: () => ++hits === times && end() };
    this.#active.add(active);
    return {
      get hits() {
        return hits;
      },
      done: done.promise,
      clear() {
        end();
        for (const release of strike.held) release();
      },
    };
  }

  strike(passage: Passage): Strike | undefined {
    for (const { fault, strike, hit } of this.#active) {
      if (!matches(fault, passage)) continue;
      hit();
      return strike;
    }
    return undefined;
  }
}
