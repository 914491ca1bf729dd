import type { MessagePort } from 'node:worker_threads';
import type { BrokerMetadata } from '@x/protocol';
import type { EpochReply, SpareHeartbeat } from '../member/events.ts';

/** How often the main thread shows a sign of life, and the worker looks for one, in ms. */
export const PULSE_MS = 250;

export interface WorkerData {
  /** A counter in shared memory, which the main thread advances while its event loop turns. */
  readonly pulse: Int32Array;
}

/**
 * Introduces a member to the worker. Its plans and reports go through the port, and closing the port removes it.
 * Posting null in its place ends the worker.
 */
export interface Registration {
  readonly port: MessagePort;
  readonly maxProcessingMs: number;
}

/** All that the worker needs to send a member's heartbeats. Posting null in its place stops them. */
export interface HeartbeatPlan {
  readonly spareHeartbeat: SpareHeartbeat;
  readonly coordinator: BrokerMetadata;
  /** Whom to ask when the coordinator has moved. */
  readonly brokers: readonly BrokerMetadata[];
  /** From `Transport.portable`. */
  readonly settings: unknown;
}

/** A heartbeat that the coordinator accepted, or why the worker cannot send any. */
export type Report = { readonly reply: EpochReply | undefined } | { readonly problem: string };
