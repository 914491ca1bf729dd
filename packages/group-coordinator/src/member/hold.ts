import { type CoordinatorTarget, KafkaError, type Lane } from '@x/protocol';
import { DescribeGroups, ErrorCode, isRetriableCode } from '@x/protocol/internal';
import type { MemberEvent } from './events.ts';

type Inquired = Extract<MemberEvent, { type: 'inquired' }>;

/** The only state of the group in which its coordinator holds the request. */
const HOLDING_STATE = { JoinGroup: 'PreparingRebalance', SyncGroup: 'CompletingRebalance' } as const;

/**
 * A request that the coordinator may hold for a whole rebalance, which is minutes. A frozen broker or a connection that
 * has fallen silent looks the same, so the member has the group described now and then. A heartbeat would not do: it
 * keeps a member alive whose join never arrived, and the whole group would wait for that.
 */
export interface Hold {
  readonly request: keyof typeof HOLDING_STATE;
  /** When to inquire, or to give the request up if the last inquiry did not bear it out. */
  readonly checkAt: number;
  /** The id of that inquiry. */
  inquiry: number | undefined;
}

/** A coordinator that refuses to say has the benefit of the doubt. Before its first reply, a member may have no id. */
export function mayBeHeld({ request }: Hold, memberId: string, { body }: Inquired): boolean {
  const group = body?.groups[0];
  if (!group) return true;
  const { errorCode, groupState, members } = group;
  if (errorCode !== ErrorCode.NONE)
    return errorCode !== ErrorCode.GROUP_ID_NOT_FOUND && !isRetriableCode(errorCode);
  const isListed = memberId === '' || members.some((member) => member.memberId === memberId);
  return isListed && groupState === HOLDING_STATE[request];
}

/** Describes the group over a lane of its own, and closes that. A coordinator that is out of reach gives no event. */
export async function inquire(
  lane: Lane,
  coordinator: CoordinatorTarget,
  id: number,
): Promise<Inquired | undefined> {
  try {
    const { body } = await lane.send(coordinator, DescribeGroups, { groups: [coordinator.key] });
    return { type: 'inquired', id, body };
  } catch (error) {
    if (!(error instanceof KafkaError)) throw error;
    return error.retriable ? undefined : { type: 'inquired', id, body: undefined };
  } finally {
    lane.close();
  }
}
