import { hasJava } from '@x/testkit/fixtures/java';
import { describe, expect, test } from 'vitest';
import { chaos } from '../support/chaos.ts';

describe.skipIf(!hasJava)('pnpm chaos --embedded', { timeout: 600_000 }, () => {
  test('finds nothing wrong with records that fail, under either group protocol and recovery', async () => {
    const { code, counts, output } = await chaos('--embedded --failures --seed 1 --runs 2 --seconds 4');
    expect(code, output).toBe(0);
    expect(counts.Violations.total).toBe(0);
    expect(counts.Runs.recoveries).toBe(2);
    expect(counts.Transactions.committed).toBeGreaterThan(0);
    expect(counts.Failures['retry-topic']).toBeGreaterThan(0);
    expect(counts.Failures['dead letters in the log']).toBeGreaterThan(0);
  });

  test('finds nothing wrong with programs that misbehave, in a wide run', async () => {
    const { code, counts, output } = await chaos(
      '--embedded --programs --wide --partitions 12 --rate 100 --seconds 6 ' +
        '--faults two-brokers-down cut-off-peers remake-topic grow-topic close-client drop-replies',
    );
    expect(code, output).toBe(0);
    expect(counts.Runs.recoveries).toBe(1);
    expect(counts.Faults['remake-topic'] + counts.Faults['grow-topic']).toBeGreaterThan(0);
    expect(counts.Writes['of them by sendMany']).toBeGreaterThan(0);
    expect(counts.Programs.commit).toBeGreaterThan(0);
  });

  test('finds duplicates when idempotence is off', async () => {
    const { code, counts, output } = await chaos(
      '--embedded --seconds 4 --faults drop-replies --sabotage no-idempotence',
    );
    expect(code, output).toBe(1);
    expect(counts.Violations.duplicated, output).toBeGreaterThan(0);
  });

  test('finds a commit that is made early', async () => {
    const { code, counts, output } = await chaos(
      '--embedded --seconds 1 --faults cut --sabotage early-commit',
    );
    expect(code, output).toBe(1);
    expect(counts.Violations['early-commit'], output).toBeGreaterThan(0);
  });
});
