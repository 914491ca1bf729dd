import { adoptSettings, Link } from '@x/net/connection';
import type { BrokerMetadata } from '@x/protocol';
import { isRetriable, messageOf } from '@x/protocol';
import {
  brokerError,
  ConsumerGroupHeartbeat,
  ErrorCode,
  FindCoordinator,
  Heartbeat,
  isRetriableCode,
  ShareGroupHeartbeat,
} from '@x/protocol/messages';
import type { EpochReply, SpareHeartbeat } from '../member/events.ts';
import type { HeartbeatPlan, Report } from './messages.ts';

/** How long one heartbeat may take, with its connection, in ms. */
const ATTEMPT_TIMEOUT_MS = 5_000;
/** The member's credentials have worked, so a refusal may pass. It is tried again after this long, in ms. */
const REFUSAL_PAUSE_MS = 1_000;
const REFUSALS = ['SASL_AUTHENTICATION_FAILED', 'TLS_FAILED', 'KERBEROS_FAILED'];
/** After so many failures in a row, a refusal is also reported. */
const FAILURES_TO_REPORT = 5;
/** The last version of FindCoordinator that takes a single key. */
const SINGLE_KEY_VERSION = 3;

/** The worker's end: sends one member's heartbeats, on a socket of its own. It keeps the session alive and decides nothing. */
export class HeartbeatSender {
  readonly #maxProcessingMs: number;
  readonly #report: (report: Report) => void;
  #plan: HeartbeatPlan | null = null;
  #link: Link | undefined;
  /** Counts failures in a row. After one, the coordinator is looked up, at another broker each time. */
  #failures = 0;
  #beating = false;
  #beatAt = 0;

  constructor(maxProcessingMs: number, report: (report: Report) => void) {
    this.#maxProcessingMs = maxProcessingMs;
    this.#report = report;
  }

  /** Takes a new plan from the main thread. The socket is closed, so that the next one uses the latest credentials. */
  renew(plan: HeartbeatPlan | null): void {
    this.#plan = plan;
    if (!this.#beating) this.disconnect();
  }

  disconnect(): void {
    this.#link?.close();
    this.#link = undefined;
  }

  beatIfDue(now: number, silentMs: number): void {
    const plan = this.#plan;
    if (!plan || this.#beating || now < this.#beatAt || silentMs > this.#maxProcessingMs) return;
    this.#beating = true;
    this.#beatAt = now + plan.spareHeartbeat.intervalMs;
    this.#beat(plan)
      .catch((error: unknown) => this.#failed(plan, error))
      .finally(() => {
        this.#beating = false;
      });
  }

  async #beat(plan: HeartbeatPlan): Promise<void> {
    const signal = AbortSignal.timeout(ATTEMPT_TIMEOUT_MS);
    this.#link ??= await this.#connect(plan, signal);
    const { errorCode, reply } = await heartbeat(this.#link, plan.spareHeartbeat, signal);
    if (isRetriableCode(errorCode)) throw brokerError(errorCode, { what: 'A heartbeat' });
    this.#failures = 0;
    if (errorCode === ErrorCode.NONE || errorCode === ErrorCode.REBALANCE_IN_PROGRESS) {
      this.#report({ reply });
      if (reply && this.#plan) this.#plan = followEpoch(this.#plan, plan, reply);
    } else if (this.#plan === plan) {
      // The coordinator has removed the member. Stop here: the main thread learns it from its own next heartbeat.
      this.#plan = null;
    }
  }

  async #connect(
    { coordinator, brokers, settings, spareHeartbeat }: HeartbeatPlan,
    signal: AbortSignal,
  ): Promise<Link> {
    const adopted = await adoptSettings(settings);
    const open = (broker: BrokerMetadata) => new Link(broker, adopted, 'heartbeat thread');
    if (this.#failures === 0) return open(coordinator);
    const guide = open(brokers[this.#failures % brokers.length] ?? coordinator);
    try {
      const options = { signal, maxVersion: SINGLE_KEY_VERSION };
      const { body } = await guide.send(FindCoordinator, { key: spareHeartbeat.request.groupId }, options);
      if (body.errorCode !== ErrorCode.NONE)
        throw brokerError(body.errorCode, { what: 'Finding the coordinator' });
      return open({ id: body.nodeId, host: body.host, port: body.port, rack: null });
    } finally {
      guide.close();
    }
  }

  #failed(plan: HeartbeatPlan, error: unknown): void {
    this.disconnect();
    this.#failures++;
    const { code = '' } = error as { code?: string };
    if (isRetriable(error) || code === 'ABORTED') {
      this.#beatAt = 0;
    } else if (REFUSALS.includes(code)) {
      this.#beatAt = performance.now() + REFUSAL_PAUSE_MS;
      if (this.#failures === FAILURES_TO_REPORT) this.#report({ problem: messageOf(error) });
    } else if (this.#plan === plan) {
      this.#plan = null;
      this.#report({ problem: messageOf(error) });
    }
  }
}

async function heartbeat(
  link: Link,
  spareHeartbeat: SpareHeartbeat,
  signal: AbortSignal,
): Promise<{ errorCode: number; reply?: EpochReply }> {
  if (spareHeartbeat.protocol !== 'classic') {
    const { body } =
      spareHeartbeat.protocol === 'share'
        ? await link.send(ShareGroupHeartbeat, spareHeartbeat.request, { signal })
        : await link.send(ConsumerGroupHeartbeat, spareHeartbeat.request, { signal });
    return { errorCode: body.errorCode, reply: body };
  }
  const { request, joining } = spareHeartbeat;
  const { body } = await link.send(Heartbeat, request, { signal });
  if (body.errorCode !== ErrorCode.ILLEGAL_GENERATION || !joining) return body;
  // The JoinGroup has completed, but the blocked main thread has not read its reply. Try the next generation.
  return (await link.send(Heartbeat, { ...request, generationId: request.generationId + 1 }, { signal }))
    .body;
}

function followEpoch(
  current: HeartbeatPlan,
  sent: HeartbeatPlan,
  { memberEpoch, heartbeatIntervalMs }: EpochReply,
): HeartbeatPlan {
  const { spareHeartbeat } = current;
  if (spareHeartbeat.protocol === 'classic' || sent.spareHeartbeat.protocol === 'classic') return current;
  if (spareHeartbeat.request.memberEpoch !== sent.spareHeartbeat.request.memberEpoch) return current;
  return {
    ...current,
    spareHeartbeat: {
      ...spareHeartbeat,
      intervalMs: heartbeatIntervalMs,
      request: { ...spareHeartbeat.request, memberEpoch },
    },
  };
}
