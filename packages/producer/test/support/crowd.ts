import type { Producer } from '../../src/index.ts';
import type { ModelCluster } from './model-cluster.ts';

/** Enough partitions with a batch to have the producer stage new ones. */
export const CROWD = 520;

/** Keeps a record waiting in each partition of the topic `crowd`, for want of a leader. Returns what ends that. */
export function gatherCrowd(model: ModelCluster, producer: Pick<Producer<string, string>, 'send'>) {
  const logs = model.topics.get('crowd') ?? [];
  let isOver = false;
  const hold = (toPartition: number) => {
    if (isOver) return;
    producer.send({ topic: 'crowd', toPartition, value: '' }).catch(() => {
      model.clock.setTimer(1, () => hold(toPartition));
    });
  };
  for (const [partition, log] of logs.entries()) {
    model.moveLeader(log, -1);
    hold(partition);
  }
  return () => {
    isOver = true;
    for (const log of logs) model.moveLeader(log, 1);
  };
}
