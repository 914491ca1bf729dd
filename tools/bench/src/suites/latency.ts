import type { Suite } from '../suite.ts';
import { type Entrants, promptReaders, SINGLE_SENDERS, warmed, writing } from '../workloads.ts';

const SERIAL: Entrants = [...SINGLE_SENDERS, ['java', 'send'], ['franz-go', 'ProduceSync']];

export const suite: Suite = {
  about: 'One awaited send at a time, and from send to handler',
  async *cases(bench) {
    const [serial, paced] = bench.brief ? [2000, 1000] : [5000, 4000];
    yield warmed(
      await writing(bench, 'One awaited send at a time', { count: serial }, SERIAL, 'serial'),
      bench.brief ? 1 : 3,
    );
    yield warmed(
      await writing(
        bench,
        'End to end at 1,000 records/s',
        { count: paced },
        promptReaders(bench),
        'end-to-end',
      ),
    );
  },
};
