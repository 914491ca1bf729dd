import type { MessagePort } from 'node:worker_threads';
import type { BrokerMetadata, Transport } from '@x/protocol';
import { messageOf } from '@x/protocol';
import { Alarm } from '@x/shared';
import type { MemberEvent, SpareHeartbeat } from '../member/events.ts';
import { register } from './heartbeat-thread.ts';
import type { HeartbeatPlan, Report } from './messages.ts';

/** The thread's credentials are refreshed this many times per session timeout. No new connection may come to do that. */
const REFRESHES_PER_SESSION = 3;

export interface HeartbeatLimits {
  readonly maxProcessingMs: number;
  readonly sessionTimeoutMs: number;
}

/** Warn once for each cluster, since all its members would have the same problem. */
const warned = new WeakSet<Transport>();

/** The main thread's end of the heartbeat thread, for one member. `HeartbeatSender` is the other end. */
export class HeartbeatThreadClient {
  readonly #transport: Transport;
  readonly #maxProcessingMs: number;
  readonly #wake: () => void;
  readonly #reports: Report[] = [];
  readonly #credentialsAgeMs: number;
  readonly #credentialsAlarm: Alarm;
  #spareHeartbeat: SpareHeartbeat | undefined;
  #coordinator: BrokerMetadata | undefined;
  #port: MessagePort | undefined;
  #withdraw: (() => void) | undefined;
  #closed = false;

  /** `wake` is called when there is something to `collect`. */
  constructor(
    transport: Transport,
    { maxProcessingMs, sessionTimeoutMs }: HeartbeatLimits,
    wake: () => void,
  ) {
    this.#transport = transport;
    this.#maxProcessingMs = maxProcessingMs;
    this.#wake = wake;
    this.#credentialsAgeMs = sessionTimeoutMs / REFRESHES_PER_SESSION;
    this.#credentialsAlarm = new Alarm(transport.clock, () => void this.#refreshCredentials(), {
      background: true,
    });
  }

  /** Tells the thread which heartbeat to send if the event loop blocks from now on. */
  update(spareHeartbeat: SpareHeartbeat | undefined, coordinator: BrokerMetadata | undefined): void {
    if (this.#closed) return;
    this.#spareHeartbeat = spareHeartbeat;
    this.#coordinator = coordinator;
    try {
      const plan = spareHeartbeat && coordinator ? this.#plan(spareHeartbeat, coordinator) : null;
      if (plan) this.#port ??= this.#register();
      this.#port?.postMessage(plan);
      if (plan) this.#credentialsAlarm.ringBy(this.#transport.clock.now() + this.#credentialsAgeMs);
    } catch (error) {
      this.#giveUp(error);
    }
  }

  /** What the thread has done since the last call, including what the event loop has not delivered yet. */
  collect(): MemberEvent[] {
    const { receiveMessageOnPort } = process.getBuiltinModule('node:worker_threads');
    const receive = () => this.#port && receiveMessageOnPort(this.#port);
    for (let received = receive(); received; received = receive()) this.#reports.push(received.message);
    const events: MemberEvent[] = [];
    for (const report of this.#reports.splice(0)) {
      if ('problem' in report) this.#warn(report.problem);
      else events.push({ type: 'thread-heartbeat', reply: report.reply });
    }
    return events;
  }

  close(): void {
    this.#closed = true;
    this.#credentialsAlarm.cancel();
    this.#port?.close();
    this.#port = undefined;
    this.#withdraw?.();
  }

  async #refreshCredentials(): Promise<void> {
    await this.#transport.refreshCredentials?.(this.#credentialsAgeMs);
    this.update(this.#spareHeartbeat, this.#coordinator);
  }

  #plan(spareHeartbeat: SpareHeartbeat, coordinator: BrokerMetadata): HeartbeatPlan {
    const portable = this.#transport.portable?.() ?? {
      obstacle: 'the transport cannot be used from a worker',
    };
    if ('obstacle' in portable) throw new Error(portable.obstacle);
    return {
      spareHeartbeat,
      coordinator,
      brokers: [...this.#transport.metadata().brokers.values()],
      settings: portable.settings,
    };
  }

  #register(): MessagePort {
    const { MessageChannel } = process.getBuiltinModule('node:worker_threads');
    const { port1, port2 } = new MessageChannel();
    this.#withdraw = register({ port: port2, maxProcessingMs: this.#maxProcessingMs }, (error) =>
      this.#giveUp(error),
    );
    port1.on('message', (report: Report) => {
      this.#reports.push(report);
      this.#wake();
    });
    port1.unref();
    return port1;
  }

  #giveUp(error: unknown): void {
    this.close();
    this.#warn(messageOf(error));
  }

  #warn(problem: string): void {
    if (warned.has(this.#transport)) return;
    warned.add(this.#transport);
    this.#transport.logger.warn(
      `The heartbeat thread cannot cover group members (${problem}). Heartbeats stay on the main thread: keep the event loop from blocking for as long as the session timeout.`,
    );
  }
}
