import type {
  Abortable,
  JoinOptions,
  Member,
  Membership,
  OffsetStore,
  OffsetStoreContext,
  PartitionOffset,
  TopicPartition,
} from '@x/protocol';
import { checkOptions, invalidOption, type Rules, rule } from '@x/shared';
import type { Assignor } from './assignment/assignor.ts';
import { type AssignorName, assignors } from './assignment/built-in.ts';
import { ClassicMachine } from './member/classic.ts';
import { MemberDriver } from './member/driver.ts';
import type { MemberMachine } from './member/machine.ts';
import { ReconcilingMachine } from './member/reconciling.ts';
import { DEFAULT_SESSION_TIMEOUT_MS, idRule, machineSettings, newMemberId } from './member/settings.ts';
import { SettledCheck } from './member/settled.ts';
import { fencedOffsets, unfencedOffsets } from './offsets/stores.ts';

export interface ConsumerGroupOptions {
  /** The group id. Consumers with the same id share partitions and offsets. */
  id: string;
  /** `'consumer'` is KIP-848, which needs Kafka 4.0. Default: `'classic'`. */
  protocol?: 'classic' | 'consumer' | undefined;
  /** Classic only. In order of preference; the group uses one that all members offer. Default: `['cooperative-sticky']`. */
  assignors?: readonly (AssignorName | Assignor)[] | undefined;
  /** KIP-848 only. One of the broker's `group.consumer.assignors`, such as `'uniform'` or `'range'`. Default: its first. */
  serverAssignor?: string | undefined;
  /**
   * Makes the member static: a restart under the same id within the session causes no rebalance. Default: none.
   *
   * A member that returns still starts a rebalance if it has dropped one of its topics, or finds partitions that
   * nobody has. A member that passes `maxProcessingMs` gives up its place, so that the others can read on.
   */
  instanceId?: string | undefined;
  /** Classic only. How long the group waits for a silent member, in ms. Default: 45,000. */
  sessionTimeoutMs?: number | undefined;
  /** Classic only. Also how soon a member hears of a rebalance, in ms. Default: 3,000, or a third of the session if less. */
  heartbeatIntervalMs?: number | undefined;
  /** How long a rebalance waits for this member's handlers, in ms. Default: the consumer's `maxProcessingMs`. */
  rebalanceTimeoutMs?: number | undefined;
}

const OWNER = 'ConsumerGroup';

const customAssignor = rule.custom('an assignor, with a name and an assign method', (value) => {
  const { name, assign, version = 0 } = Object(value) as Partial<Assignor>;
  return (
    rule.string.accepts(name) && typeof assign === 'function' && rule.integer(0, 0x7fff).accepts(version)
  );
});

const RULES: Rules<ConsumerGroupOptions> = {
  id: rule.required(idRule),
  protocol: rule.oneOf('classic', 'consumer'),
  assignors: rule.listOf(
    rule.either(rule.oneOf('cooperative-sticky', 'range', 'roundrobin'), customAssignor),
  ),
  serverAssignor: rule.string,
  instanceId: idRule,
  sessionTimeoutMs: rule.integer(2),
  heartbeatIntervalMs: rule.integer(1),
  rebalanceTimeoutMs: rule.integer(1),
};

/** A consumer group, to give to a `Consumer`. It holds only settings, so consumers may share one. */
export class ConsumerGroup implements Membership {
  readonly id: string;
  readonly #options: ConsumerGroupOptions;
  readonly #assignors: readonly Assignor[];
  readonly #offsets: OffsetStore;

  constructor(options: ConsumerGroupOptions) {
    checkOptions(OWNER, options, RULES);
    this.id = options.id;
    this.#options = { ...options };
    this.#assignors = (options.assignors ?? ['cooperative-sticky']).map((each) =>
      typeof each === 'string' ? assignors[each] : each,
    );
    this.#offsets = unfencedOffsets(options.id);
    const conflict = conflictIn(options, this.#assignors);
    if (conflict) throw invalidOption(OWNER, conflict);
  }

  /** Starts a member. A `Consumer` calls this when it subscribes. */
  join(options: JoinOptions): Member {
    const machine = this.#machine(options);
    const driver = new MemberDriver(machine, options);
    const check = new SettledCheck(options.transport, machine, this.#assignors);
    const isGroupSettled = (abortable?: Abortable) => check.isGroupSettled(abortable);
    return Object.assign(driver, fencedOffsets(driver), { isGroupSettled });
  }

  /** Reads the group's offsets without joining it. */
  load(
    partitions: readonly TopicPartition[],
    context: OffsetStoreContext,
  ): Promise<readonly PartitionOffset[]> {
    return this.#offsets.load(partitions, context);
  }

  /** Commits without joining the group, which the coordinator allows only while it has no members. */
  store(offsets: readonly PartitionOffset[], context: OffsetStoreContext): Promise<void> {
    return this.#offsets.store(offsets, context);
  }

  #machine(join: JoinOptions): MemberMachine {
    const {
      protocol,
      instanceId = null,
      serverAssignor = null,
      sessionTimeoutMs,
      heartbeatIntervalMs,
      rebalanceTimeoutMs,
    } = this.#options;
    const defaults = machineSettings(this.id, join);
    const settings = {
      ...defaults,
      instanceId,
      rebalanceTimeoutMs: rebalanceTimeoutMs ?? defaults.rebalanceTimeoutMs,
    };
    if (protocol === 'consumer') {
      if (sessionTimeoutMs !== undefined || heartbeatIntervalMs !== undefined) {
        join.transport.logger.warn(
          `Group "${this.id}": sessionTimeoutMs and heartbeatIntervalMs have no effect under protocol 'consumer'. Set consumer.session.timeout.ms and consumer.heartbeat.interval.ms in the group's configuration on the cluster.`,
        );
      }
      return new ReconcilingMachine({ ...settings, protocol, serverAssignor, memberId: newMemberId() });
    }
    const session = sessionTimeoutMs ?? DEFAULT_SESSION_TIMEOUT_MS;
    return new ClassicMachine({
      ...settings,
      assignors: this.#assignors,
      sessionTimeoutMs: session,
      heartbeatIntervalMs: heartbeatIntervalMs ?? Math.min(3_000, session / 3),
    });
  }
}

function conflictIn(options: ConsumerGroupOptions, chosen: readonly Assignor[]): string | undefined {
  const { sessionTimeoutMs = DEFAULT_SESSION_TIMEOUT_MS, heartbeatIntervalMs = 0 } = options;
  if (options.protocol === 'consumer') {
    return (
      options.assignors &&
      `under protocol 'consumer' the broker assigns. Use "serverAssignor" in place of "assignors".`
    );
  }
  if (options.serverAssignor) return `option "serverAssignor" needs protocol: 'consumer'.`;
  if (chosen.length === 0) return 'option "assignors" must name at least one assignor.';
  if (new Set(chosen.map(({ name }) => name)).size < chosen.length)
    return 'option "assignors" has the same name twice.';
  if (heartbeatIntervalMs < sessionTimeoutMs) return undefined;
  return `option "heartbeatIntervalMs" must be below "sessionTimeoutMs" (${sessionTimeoutMs}); a third of it is usual.`;
}
