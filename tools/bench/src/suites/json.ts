import type { Suite } from '../suite.ts';
import { BEST_BULK_SENDERS, BEST_READERS, type Entrants, reading, writing } from '../workloads.ts';

export const suite: Suite = {
  about: 'Objects that travel as 128 bytes of JSON, through a serde where the client has one',
  async *cases(bench) {
    const workload = { count: bench.brief ? 300_000 : 1_000_000, valueBytes: 128, json: true };
    // A brief run would end before the JVM has compiled Jackson.
    const ifBrief = (best: Entrants) =>
      bench.brief ? best.filter(([client]) => client !== 'java') : undefined;
    yield await writing(bench, 'Produce JSON', workload, ifBrief(BEST_BULK_SENDERS));
    yield* reading(bench, 'Consume JSON', workload, ifBrief(BEST_READERS));
  },
};
