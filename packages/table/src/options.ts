import { type Abortable, type AnyTopic, type ConsumerRecord, type Transport, topic } from '@x/protocol';
import { checkOptions, type Rules, rule } from '@x/shared';

export interface TableOptions<From = string> extends Abortable {
  /** A `Cluster`. Closing the table leaves it open. */
  cluster: Transport;
  /** A typed topic, or the name of one whose keys and values stay bytes. */
  topic: From;
  /** The most memory for the rows, by an estimate of their decoded size. Default: a third of V8's heap limit. */
  maxBytes?: number | undefined;
  /** How long catching up waits for transactions that were open when it began. Default: 2,000 ms. */
  transactionWaitMs?: number | undefined;
  /** Takes what a serde threw, with the undecoded record. Resolve to leave its key out; throw to stop the table. */
  onError?: ((error: unknown, record: ConsumerRecord) => unknown) | undefined;
}

type AnyOptions = TableOptions<string | AnyTopic>;

const RULES: Rules<AnyOptions> = {
  cluster: rule.required(rule.transport),
  topic: rule.required(rule.either(rule.string, rule.typedTopic)),
  maxBytes: rule.integer(1, Number.MAX_SAFE_INTEGER),
  transactionWaitMs: rule.integer(0),
  onError: rule.function,
  signal: rule.signal,
};

export function settingsOf(options: AnyOptions) {
  checkOptions('Table.open', options, RULES);
  const heapBytes = process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit;
  return {
    cluster: options.cluster,
    topic: (typeof options.topic === 'string' ? topic(options.topic) : options.topic) as AnyTopic,
    // While a topic is read again there are two sets of rows, and the program needs room too.
    maxBytes: options.maxBytes ?? Math.floor(heapBytes / 3),
    transactionWaitMs: options.transactionWaitMs ?? 2_000,
    onError: options.onError,
  };
}

export type Settings = Readonly<ReturnType<typeof settingsOf>>;
