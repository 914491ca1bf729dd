import type { ConsumerRecord } from '@x/protocol';
import type { AnyRecord } from '@x/shared/consuming';

/** The records that `runBatches` has gathered from one partition for one call of its handler. */
export class RecordList {
  /** As they were fetched. */
  readonly raws: ConsumerRecord[] = [];
  /** As the handler gets them. */
  readonly records: AnyRecord[] = [];
  /** Of keys, values and headers. */
  bytes = 0;
  /** The next record is left out if it would take `bytes` past this, unless it is the first. */
  maxBytes = Number.POSITIVE_INFINITY;
  isFull = false;
  readonly #maxRecords: number;

  constructor(maxRecords: number) {
    this.#maxRecords = maxRecords;
  }

  /** Makes room for the record, which `push` must then add. If there is none, the list is full. */
  reserve({ key, value, headers }: ConsumerRecord): boolean {
    let bytes = this.bytes + (key === null ? 0 : key.length) + (value === null ? 0 : value.length);
    for (const header of headers) bytes += header[0].length + (header[1]?.length ?? 0);
    if (bytes > this.maxBytes && this.raws.length > 0) this.isFull = true;
    else this.bytes = bytes;
    return !this.isFull;
  }

  /** Ends the list unless the record is of the same partition as the others. Those of a retry topic may not be. */
  admits({ topic, partition }: AnyRecord): boolean {
    const [first] = this.records;
    if (first && (first.topic !== topic || first.partition !== partition)) this.isFull = true;
    return !this.isFull;
  }

  push(raw: ConsumerRecord, record: AnyRecord): void {
    this.raws.push(raw);
    if (this.records.push(record) >= this.#maxRecords) this.isFull = true;
  }
}
