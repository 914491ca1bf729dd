// Checked by tsc, and never run.
import type { KafkaError } from '../src/index.ts';

declare const error: KafkaError;

export const ofBroker = error.code === 'NOT_LEADER_OR_FOLLOWER';
export const ofClient = error.code === 'BUFFER_FULL';
// @ts-expect-error No error has this code.
export const misspelt = error.code === 'BUFFER_FUL';
