import type { Suite } from '../suite.ts';
import { READERS, reading } from '../workloads.ts';

export const suite: Suite = {
  about: '100-byte records, through each way to read them',
  byDefault: true,
  // Confluent's `eachBatch` is behind its `callback` in every figure, so the other suites leave it out.
  cases: (bench) =>
    reading(bench, 'Consume 100 B', { count: 2_000_000 }, [...READERS, ['confluent', 'eachBatch']]),
};
