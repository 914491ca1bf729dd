import { KafkaError } from '@x/protocol';
import { ErrorCode, LeaveGroup } from '@x/protocol/messages';
import type { Call } from '../core/call.ts';
import { checkName, checkNames } from '../core/checks.ts';
import { type Answer, perform } from '../core/operation.ts';
import { unwrap } from '../core/results.ts';
import { toCoordinator } from '../core/routes.ts';

const VERSIONS = { minVersion: 3, requires: { feature: 'removing static members', kafka: '2.4' } };
const REASON = 'An administrator removed the member.';

export async function removeGroupMembers(
  call: Call,
  group: string,
  instanceIds: readonly string[],
): Promise<{ instanceId: string }[]> {
  checkName(call, 'group id', group);
  checkNames(call, instanceIds);
  const results = await perform(call, instanceIds, {
    route: toCoordinator(() => group),
    changes: true,
    key: (id) => id,
    subject: (id) => ({ what: `Removing instance "${id}" from group "${group}"` }),
    async send(ids, ask) {
      const members = ids.map((groupInstanceId) => ({ memberId: '', groupInstanceId, reason: REASON }));
      const reply = await ask(LeaveGroup, { groupId: group, members }, VERSIONS);
      return reply.members.map((member): Answer<{ instanceId: string }> => {
        const instanceId = member.groupInstanceId ?? '';
        return [
          instanceId,
          member.errorCode === ErrorCode.UNKNOWN_MEMBER_ID ? noSuchMember() : member,
          { instanceId },
        ];
      });
    },
  });
  return unwrap(results);
}

function noSuchMember(): KafkaError {
  return new KafkaError(
    'UNKNOWN_MEMBER_ID',
    'No member has that instanceId. `describeGroups` shows those that do.',
    { outcome: 'not-written' },
  );
}
