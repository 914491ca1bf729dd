import type { Timer } from '@x/protocol';
import { systemClock } from '@x/shared';
import type { Connection } from '../client/connection.ts';
import { translate } from '../client/translate.ts';
import { KafkaJSNumberOfRetriesExceeded } from '../errors.ts';
import type { ConsumerRunConfig } from '../types/consumer.ts';
import { ConsumerRun, type RunPlan } from './consumer-run.ts';

type Failure = Error & { retriable?: boolean; retryTime?: number; retryCount?: number };

/** Starts and stops a consumer's sessions, and starts another after a crash. */
export class Lifecycle {
  session: ConsumerRun | undefined;
  readonly #connection: Connection;
  readonly #plan: () => Omit<RunPlan, 'run' | 'onCrash'>;
  readonly #groupId: string;
  /** Counts the application's calls, each of which overrides a restart that was on its way. */
  #orders = 0;
  #restart: Timer | undefined;
  #crash: Promise<void> | undefined;

  constructor(connection: Connection, groupId: string, plan: () => Omit<RunPlan, 'run' | 'onCrash'>) {
    this.#connection = connection;
    this.#groupId = groupId;
    this.#plan = plan;
  }

  /** Rejects only for wrong options. A failure to join is a crash. */
  async run(run: ConsumerRunConfig): Promise<void> {
    this.#cancelRestart();
    const onCrash = (error: unknown) => {
      if (this.session === session && session.dispatcher.isRunning) this.#crash = this.#crashed(error, run);
    };
    const session = new ConsumerRun(this.#connection, { ...this.#plan(), run, onCrash });
    this.session = session;
    this.#crash = undefined;
    this.#connection.logger.info('Starting', { groupId: this.#groupId });
    await this.#connection
      .connect()
      .then(() => session.start())
      .catch(onCrash);
    await this.#crash;
  }

  async stop(): Promise<void> {
    this.#cancelRestart();
    await this.#endSession();
  }

  #cancelRestart(): void {
    this.#orders++;
    this.#restart?.cancel();
  }

  async #endSession(): Promise<void> {
    const { session } = this;
    await session?.stop();
    if (!session || this.session !== session) return;
    this.session = undefined;
    this.#connection.emitter.emit('STOP');
    this.#connection.logger.info('Stopped', { groupId: this.#groupId });
  }

  async #crashed(thrown: unknown, run: ConsumerRunConfig): Promise<void> {
    const { logger, emitter, retry } = this.#connection;
    const groupId = this.#groupId;
    const orders = this.#orders;
    const error = translate(thrown, retry) as Failure;
    logger.error(`Crash: ${error.name}: ${error.message}`, {
      groupId,
      retryCount: error.retryCount,
      stack: error.stack,
    });
    await this.#endSession();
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
    this.#restart = systemClock.setTimer(retryTime, () => void this.run(run));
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
