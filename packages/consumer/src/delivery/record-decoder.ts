import type { ConsumerRecord, Recoverer, RestoredRecord } from '@x/protocol';
import { type AnyRecord, copyOf, type Decoder, makeDecoder } from '@x/shared/consuming';
import type { Settings } from '../options.ts';
import type { PartitionState } from '../positions/partition-state.ts';

/** Applies the serdes. A record of a retry topic is first turned back into the one that failed. */
export class RecordDecoder {
  readonly #recoverer: Recoverer | undefined;
  readonly #plain: Decoder | undefined;
  readonly #restoring: Decoder;

  constructor(settings: Settings) {
    const { recoverer } = settings;
    const plain = makeDecoder(settings);
    this.#recoverer = recoverer;
    this.#plain = plain;
    this.#restoring = (raw) => {
      const record = recoverer?.restore(raw).record ?? raw;
      return plain ? plain(record) : record;
    };
  }

  /** Undefined if the partition's records are delivered as they are. */
  of(partition: PartitionState): Decoder | undefined {
    return partition.isRetryTopic ? this.#restoring : this.#plain;
  }

  /** The undecoded record as the application knows it, and what it has been through. */
  restore(partition: PartitionState, raw: ConsumerRecord): RestoredRecord {
    if (partition.isRetryTopic && this.#recoverer) return this.#recoverer.restore(raw);
    return { record: raw, attempts: 0, rounds: 0, dueAt: 0 };
  }

  /** A fresh record for another attempt. If a serde that has worked once now fails, the earlier one has to do. */
  async decodeAgain(
    partition: PartitionState,
    earlier: { raw: ConsumerRecord; record: AnyRecord },
  ): Promise<AnyRecord> {
    const raw = copyOf(earlier.raw);
    try {
      return (await this.of(partition)?.(raw)) ?? raw;
    } catch {
      return earlier.record;
    }
  }
}
