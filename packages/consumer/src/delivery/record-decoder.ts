import type { ConsumerRecord, Recoverer, RestoredRecord } from '@x/protocol';
import { type AnyRecord, copyOf, type Decoder, isPassing, type Serdes } from '@x/shared/consuming';
import type { Settings } from '../options.ts';
import type { PartitionState } from '../positions/partition-state.ts';

/** Applies the serdes. A record of a retry topic is first turned back into the one that failed. */
export class RecordDecoder {
  readonly #recoverer: Recoverer | undefined;
  readonly #serdes: Serdes;
  readonly #restoring: Decoder;

  constructor(settings: Settings) {
    const { recoverer, serdes } = settings;
    this.#recoverer = recoverer;
    this.#serdes = serdes;
    this.#restoring = (raw) => {
      const record = recoverer?.restore(raw).record ?? raw;
      return serdes.decode ? serdes.decode(record) : record;
    };
  }

  /** Undefined if the partition's records are delivered as they are. */
  of(partition: PartitionState): Decoder | undefined {
    return partition.isRetryTopic ? this.#restoring : this.#serdes.decode;
  }

  /** The undecoded record as the application knows it, and what it has been through. */
  restore(partition: PartitionState, raw: ConsumerRecord): RestoredRecord {
    if (partition.isRetryTopic && this.#recoverer) return this.#recoverer.restore(raw);
    return { record: raw, attempts: 0, rounds: 0, dueAt: 0 };
  }

  /** A fresh record for another attempt. */
  async decodeAgain(partition: PartitionState, fetched: ConsumerRecord): Promise<AnyRecord> {
    const raw = copyOf(fetched);
    try {
      return (await this.of(partition)?.(raw)) ?? raw;
    } catch (error) {
      throw isPassing(error) ? new SerdeAway(error) : error;
    }
  }
}

/** An attempt could not be made, because a serde has an outage. */
export class SerdeAway {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}
