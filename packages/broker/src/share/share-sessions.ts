import { ErrorCode } from '@x/protocol/messages';
import { Refusal } from '../refusal.ts';

export const SessionEpoch = { open: 0, close: -1 } as const;
/** Kafka's `group.share.max.share.sessions`. */
const MAX_SESSIONS = 2000;
const MAX_INT32 = 2 ** 31 - 1;

export interface TopicIdPartition {
  readonly topicId: string;
  readonly partitionIndex: number;
}

export interface SessionKey {
  readonly groupId: string;
  readonly memberId: string;
}

/** One member's dealings with one node. */
export interface ShareSession extends SessionKey {
  /** By `partitionKey`, in the order in which they are served. */
  readonly partitions: Map<string, TopicIdPartition>;
  nextEpoch: number;
  /** Stops watching the connection. */
  detach(): void;
}

export const partitionKey = ({ topicId, partitionIndex }: TopicIdPartition) => `${topicId}/${partitionIndex}`;

const keyOf = ({ groupId, memberId }: SessionKey) => JSON.stringify([groupId, memberId]);

/** A node's share sessions. One lasts until its member closes it, or until the connection that opened it closes. */
export class ShareSessions {
  readonly #sessions = new Map<string, ShareSession>();
  readonly #onEnd: (session: ShareSession) => void;

  constructor(onEnd: (session: ShareSession) => void) {
    this.#onEnd = onEnd;
  }

  /** A member that opens a second session keeps the records that it acquired in the first. */
  open({ groupId, memberId }: SessionKey, disconnected: AbortSignal): ShareSession | Refusal {
    const key = keyOf({ groupId, memberId });
    this.#sessions.get(key)?.detach();
    this.#sessions.delete(key);
    if (this.#sessions.size >= MAX_SESSIONS) return new Refusal(ErrorCode.SHARE_SESSION_LIMIT_REACHED);
    if (disconnected.aborted) return new Refusal(ErrorCode.SHARE_SESSION_NOT_FOUND);
    const end = () => this.end(session);
    const detach = () => disconnected.removeEventListener('abort', end);
    const session: ShareSession = { groupId, memberId, partitions: new Map(), nextEpoch: 1, detach };
    disconnected.addEventListener('abort', end);
    this.#sessions.set(key, session);
    return session;
  }

  /** The session that a request continues or closes. */
  continue(key: SessionKey, epoch: number): ShareSession | Refusal {
    const session = this.#sessions.get(keyOf(key));
    if (epoch === SessionEpoch.open) return new Refusal(ErrorCode.INVALID_SHARE_SESSION_EPOCH);
    if (!session) return new Refusal(ErrorCode.SHARE_SESSION_NOT_FOUND);
    if (epoch === SessionEpoch.close) return session;
    if (epoch !== session.nextEpoch) return new Refusal(ErrorCode.INVALID_SHARE_SESSION_EPOCH);
    session.nextEpoch = epoch === MAX_INT32 ? 1 : epoch + 1;
    return session;
  }

  isOpen(session: ShareSession): boolean {
    return this.#sessions.get(keyOf(session)) === session;
  }

  end(session: ShareSession): void {
    session.detach();
    this.#sessions.delete(keyOf(session));
    this.#onEnd(session);
  }

  /** A node that crashes releases nothing. */
  clear(): void {
    for (const session of this.#sessions.values()) session.detach();
    this.#sessions.clear();
  }
}
