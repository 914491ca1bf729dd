import type { Case, Suite } from '../suite.ts';
import { type Entrants, SINGLE_SENDERS, writing } from '../workloads.ts';

const SERIAL: Entrants = [...SINGLE_SENDERS, ['java', 'send'], ['franz-go', 'ProduceSync']];
const END_TO_END: Entrants = [
  ['xkafka', 'run'],
  ['kafkajs', 'eachBatch'],
  ['platformatic', 'stream'],
  ['confluent', 'callback'],
  ['java', 'poll'],
  ['franz-go', 'PollFetches'],
];

/** Runs one contender unmeasured, or the first ones would pay for the broker's compiler. */
async function warmed(work: Case): Promise<Case> {
  for (let run = 0; run < 3; run++) await work.contenders[0]?.run();
  return work;
}

export const suite: Suite = {
  about: 'One awaited send at a time, and from send to handler',
  async *cases(bench) {
    yield warmed(await writing(bench, 'One awaited send at a time', { count: 5000 }, SERIAL, 'serial'));
    yield warmed(
      await writing(bench, 'End to end at 1,000 records/s', { count: 4000 }, END_TO_END, 'end-to-end'),
    );
  },
};
