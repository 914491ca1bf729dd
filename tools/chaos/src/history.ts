import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import type { Act, Topic, Way } from './plan.ts';

export interface Place {
  readonly topic: Topic;
  readonly partition: number;
  readonly offset: number;
}

export type Outcome = 'committed' | 'aborted' | 'unknown';

/** What a reader's API promises to keep in order. */
export type Order = 'partition' | 'key' | 'none';

/** Where `sendMany` says that it wrote in one partition. */
export interface Span {
  readonly partition: number;
  readonly baseOffset: number;
  readonly lastOffset: number;
}

export type Fact =
  /** Noted before the calls of `send` or `sendMany`, in their order. */
  | { type: 'sending'; ids: string[]; transaction?: string }
  | ({ type: 'acknowledged'; id: string } & Place)
  /** What `sendMany` reported as written. One that failed gives no spans. */
  | { type: 'written'; ids: string[]; spans?: readonly Span[] }
  | { type: 'failed'; id: string; outcome: string | undefined; code: string }
  | { type: 'ended'; transaction: string; outcome: Outcome; why?: string }
  /** A handler's last act. `tenure` counts how often this process was assigned the partition; none in a share group. */
  | ({ type: 'done'; id: string; order: Order; tenure?: number | undefined; mayRepeat?: boolean } & Place)
  /** The copy of a record that failed has been acknowledged. */
  | ({ type: 'forwarded'; id: string; to: 'retry-topic' | 'dead-letter' } & Place)
  /** Noted before a seek by which the program gives up the offsets from `from` up to `to`. */
  | { type: 'skip'; topic: Topic; partition: number; from: number; to: number | 'latest' }
  /** Each partition as `topic/partition`, with the topic's name on the wire. */
  | { type: 'assigned' | 'revoked' | 'lost'; partitions: string[] }
  /** The proxy saw the coordinator accept this reader as a member, which it then is for `sessionMs`. */
  | { type: 'heartbeat'; sessionMs: number }
  | { type: 'frozen' }
  | { type: 'misbehaved'; how: Way | Act; detail?: string | undefined }
  /** The proxy saw the readers' group ask never to be given the offsets from `from` up to `to` again. The topic is as on the wire: a name or an id. */
  | { type: 'commit'; topic: string; partition: number; from: number; to: number }
  /** Noted before the first record is written to it. */
  | { type: 'created'; topic: Topic; topicId: string }
  /** From now until `audible`, one broker answers no client. `healthy` has the others' partitions of `events`. */
  | { type: 'silent'; node: number; healthy: number[][]; writers: string[] }
  | { type: 'audible' }
  | { type: 'fault'; kind: string; detail: string }
  | { type: 'recovered'; ms: number }
  | { type: 'stalled' | 'crashed' | 'refused' | 'note'; text: string };

export type Entry = Fact & {
  /** The process, such as `writer1.3`. */
  readonly by: string;
  readonly at: number;
};

/**
 * One file that every process appends to, with a write of its own for each fact. That gives the facts one order
 * that respects cause and effect, and keeps those of a process that is killed.
 */
export class History {
  readonly #file: number;
  readonly #author: string;
  readonly #entries: Entry[] = [];
  #readBytes = 0;

  constructor(path: string, author: string) {
    this.#file = openSync(path, 'a+');
    this.#author = author;
  }

  add(fact: Fact, by = this.#author): void {
    // The first newline ends a line that a kill cut short.
    writeSync(this.#file, `\n${JSON.stringify({ at: Date.now(), by, ...fact })}\n`);
  }

  /** All that any process has added. It is the same array each time, grown. */
  read(): readonly Entry[] {
    const chunk = Buffer.allocUnsafe(2 ** 20);
    for (;;) {
      const size = readSync(this.#file, chunk, { position: this.#readBytes });
      const end = chunk.subarray(0, size).lastIndexOf('\n') + 1;
      if (end === 0) return this.#entries;
      this.#readBytes += end;
      for (const line of chunk.toString('utf8', 0, end).split('\n')) {
        try {
          if (line) this.#entries.push(JSON.parse(line));
        } catch {
          // The author of a cut line never returned from `add`, so it did not act on the fact.
        }
      }
    }
  }

  [Symbol.dispose](): void {
    closeSync(this.#file);
  }
}

/** As `assigned` names it. */
export function assignedName({ topic, partition }: { topic: string; partition: number }): string {
  return `${topic.replace(/#\d+$/, '')}/${partition}`;
}

export function seatOf({ by }: Entry): string {
  return by.replace(/\.\d+$/, '');
}
