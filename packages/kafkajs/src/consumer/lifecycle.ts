import type { Timer } from '@x/protocol';
import type { Connection } from '../client/connection.ts';
import { translate } from '../client/translate.ts';
import { KafkaJSNumberOfRetriesExceeded } from '../errors.ts';
import type { ConsumerRunConfig } from '../types/consumer.ts';
import { ConsumerRun } from './consumer-run.ts';
import type { RunPlan } from './run-context.ts';

type Failure = Error & { retriable?: boolean; retryTime?: number; retryCount?: number };

/** Starts and stops a consumer's sessions, and starts another after a crash. */
export class Lifecycle {
  session: ConsumerRun | undefined;
  readonly #connection: Connection;
  readonly #plan: () => Omit<RunPlan, 'config'>;
  readonly #groupId: string;
  /** Counts the application's calls, each of which overrides a restart that was on its way. */
  #orders = 0;
  #restart: Timer | undefined;
  /** The call of `run` that waits for earlier calls to end. */
  #waitingOrders: number | undefined;
  #stopped: ConsumerRun | undefined;

  constructor(connection: Connection, groupId: string, plan: () => Omit<RunPlan, 'config'>) {
    this.#connection = connection;
    this.#groupId = groupId;
    this.#plan = plan;
  }

  get isStarting(): boolean {
    return this.#waitingOrders === this.#orders;
  }

  /** Whether the application has stopped the session, which has yet to end. */
  get isStopping(): boolean {
    return this.session !== undefined && this.session === this.#stopped;
  }

  /** Rejects only for wrong options. A failure to join is a crash. `earlier` is awaited first, if there is one. */
  async run(config: ConsumerRunConfig, earlier?: Promise<unknown>): Promise<void> {
    const orders = this.#cancelRestart();
    this.#waitingOrders = orders;
    if (earlier) await earlier;
    if (orders !== this.#orders) return;
    this.#waitingOrders = undefined;
    const session = new ConsumerRun(this.#connection, { ...this.#plan(), config });
    this.session = session;
    this.#connection.logger.info('Starting', { groupId: this.#groupId });
    const ended = session.run().catch((error) => this.#crashed(session, error, orders));
    await Promise.race([session.joins.first.promise, ended]);
  }

  async stop(): Promise<void> {
    const { session } = this;
    this.#cancelRestart();
    this.#stopped = session;
    await session?.stop();
    if (session) this.#noteEnd(session);
  }

  #cancelRestart(): number {
    this.#restart?.cancel();
    return ++this.#orders;
  }

  #noteEnd(session: ConsumerRun): void {
    if (this.session !== session) return;
    this.session = undefined;
    this.#stopped = undefined;
    this.#connection.emitter.emit('STOP');
    this.#connection.logger.info('Stopped', { groupId: this.#groupId });
  }

  async #crashed(session: ConsumerRun, thrown: unknown, orders: number): Promise<void> {
    const { logger, emitter, retry } = this.#connection;
    const groupId = this.#groupId;
    const error = translate(thrown, retry) as Failure;
    logger.error(`Crash: ${error.name}: ${error.message}`, {
      groupId,
      retryCount: error.retryCount,
      stack: error.stack,
    });
    this.#noteEnd(session);
    // A listener may have run the consumer again.
    if (!this.session) await this.#connection.close();
    const restart = mayPass(error) && (await this.#isRestartWanted(error)) && orders === this.#orders;
    emitter.emit('CRASH', { error, groupId, restart });
    if (!restart || orders !== this.#orders) return;
    const retryTime = error.retryTime ?? retry.pauseMs(0);
    logger.error(`Restarting the consumer in ${retryTime}ms`, {
      groupId,
      retryCount: error.retryCount,
      retryTime,
    });
    this.#restart = session.clock.setTimer(retryTime, () => void this.run(session.plan.config));
  }

  async #isRestartWanted(error: Error): Promise<boolean> {
    const { logger, retry } = this.#connection;
    try {
      return !retry.restartOnFailure || Boolean(await retry.restartOnFailure(error));
    } catch (thrown) {
      logger.error('restartOnFailure failed, so the consumer restarts', {
        groupId: this.#groupId,
        error: (thrown as Error)?.message,
      });
      return true;
    }
  }
}

function mayPass(error: Failure): boolean {
  if (error instanceof KafkaJSNumberOfRetriesExceeded) return true;
  const seen = new Set<unknown>();
  let root = error;
  while (root.cause && !seen.has(root.cause)) {
    seen.add(root.cause);
    root = root.cause as Failure;
  }
  return root.retriable === true;
}
