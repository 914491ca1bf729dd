import { expect, until } from '@x/testkit/fixtures';
import { joinGroup, MODES } from '@x/testkit/fixtures/members';
import { test as base } from '@x/testkit/fixtures/own-broker';

/** A member whose first JoinGroup has been carried out, while the reply with its id is held back. */
const test = base.extend('joining', async ({ start, own }) => {
  const { broker, cluster } = await start({ topics: [{ name: 't' }] });
  const held = broker.inject({ api: 'JoinGroup', on: 'reply', delayMs: Number.POSITIVE_INFINITY });
  const leaves = broker.inject({ api: 'LeaveGroup', delayMs: 1 });
  // The session is longer than any test, so a group that waits for it never settles.
  const { member } = joinGroup(own, cluster, { id: 'g', ...MODES.eager, sessionTimeoutMs: 600_000 }, ['t']);
  await until(() => held.hits === 1);
  return { member, held, leaves };
});

test('a member that is suspended before it has heard its id leaves, and can come back at once', async ({
  joining,
}) => {
  const { member, held, leaves } = joining;
  member.suspend();
  member.resume();
  held.clear();
  await until(() => member.state === 'stable');
  expect(leaves.hits).toBe(1);
});

test('a reply that never comes does not hold up the close', async ({ joining: { member, leaves } }) => {
  await member.leave();
  expect([member.state, leaves.hits]).toEqual(['left', 0]);
});
