import { isRegExp } from 'node:util/types';
import { ErrorCode, KafkaError, type TopicMetadata } from '@x/protocol';
import { sleep, systemClock } from '@x/shared';
import { checkList, invalid } from '../client/checks.ts';
import type { Connection } from '../client/connection.ts';
import type { ConsumerSubscribeTopic, ConsumerSubscribeTopics } from '../types/consumer.ts';

const PAUSE_MS = 100;
/** A topic that was made a moment ago may not have reached the broker that is asked. */
const PROPAGATION_MS = 1_000;
const STILL_COMING: readonly number[] = [
  ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
  ErrorCode.LEADER_NOT_AVAILABLE,
];

export function splitSubscription(subscription: Partial<ConsumerSubscribeTopic & ConsumerSubscribeTopics>) {
  const wanted = subscription?.topics ?? (subscription?.topic ? [subscription.topic] : undefined);
  if (wanted === undefined)
    throw invalid('subscription', subscription, "an object such as { topics: ['orders'] }");
  checkList('topics', wanted);
  const names: string[] = [];
  const patterns: RegExp[] = [];
  for (const each of wanted ?? []) {
    if (isRegExp(each)) patterns.push(each);
    else if (typeof each === 'string' && each !== '') names.push(each);
    else throw invalid('topic', each, 'a name or a RegExp');
  }
  return { names, patterns };
}

/** The names that the patterns stand for now. */
export async function matchTopics({ cluster }: Connection, patterns: readonly RegExp[]): Promise<string[]> {
  const { topics } = await cluster.refreshMetadata({ all: true });
  // Unlike `test`, `search` keeps no state in a global pattern.
  const matches = ({ name, partitions }: TopicMetadata) =>
    partitions.length > 0 && patterns.some((each) => name.search(each) >= 0);
  return [...topics.values()].filter(matches).map(({ name }) => name);
}

/** Rejects for a topic that cannot be read. Asking has the broker create one that is missing, where that is allowed. */
export async function awaitTopics(
  { cluster, retry }: Connection,
  topics: string[],
  mayBeCreated: boolean,
): Promise<void> {
  const giveUpAt =
    systemClock.now() + Math.max(PROPAGATION_MS, mayBeCreated ? Math.min(retry.patienceMs, 10_000) : 0);
  for (;;) {
    const metadata = await cluster.refreshMetadata({ topics, create: true });
    const faulty = topics
      .flatMap((topic) => metadata.topics.get(topic) ?? [])
      .find(({ partitions }) => partitions.length === 0);
    if (!faulty) return;
    const errorCode = faulty.errorCode || ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    if (!STILL_COMING.includes(errorCode) || systemClock.now() >= giveUpAt) {
      const names = Object.keys(ErrorCode) as (keyof typeof ErrorCode)[];
      const code = names.find((name) => ErrorCode[name] === errorCode) ?? 'UNKNOWN_SERVER_ERROR';
      throw new KafkaError(
        code,
        `Subscribing to topic "${faulty.name}" failed: ${code}. Check that it exists and may be read.`,
      );
    }
    await sleep(systemClock, PAUSE_MS);
  }
}
