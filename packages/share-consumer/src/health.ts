import type { HandlingHealth } from '@x/protocol';
import type { Engine } from './engine.ts';

export interface ShareConsumerHealth extends HandlingHealth {
  /** Whether `state` is `'reading'`. */
  readonly ready: boolean;
  /**
   * `'starting'` while the consumer is not in its group; `'degraded'` while a named topic is missing, or a serde has a
   * lasting outage; `'failed'` once it has stopped with an error, or its last `run` has.
   */
  readonly state: 'starting' | 'reading' | 'degraded' | 'failed' | 'closed';
  /** Why the state is `'failed'` or `'degraded'`. */
  readonly error: Error | undefined;
}

export function healthOf(engine: Engine): ShareConsumerHealth {
  const { assignment, failed, waiting, limiter } = engine;
  const failure = engine.failure ?? engine.runError;
  const error = failure ?? assignment.missingTopic ?? failed.serdeError;
  const state = stateOf(engine, failure, error);
  return {
    ready: state === 'reading',
    state,
    retrying: waiting.count('retry'),
    rateLimited: limiter?.isLimiting ?? false,
    failures: { ...failed.counts },
    error,
  };
}

function stateOf(
  engine: Engine,
  failure: Error | undefined,
  error: Error | undefined,
): ShareConsumerHealth['state'] {
  if (engine.isEnding && !engine.failure) return 'closed';
  if (failure) return 'failed';
  if (error) return 'degraded';
  return engine.assignment.isInGroup ? 'reading' : 'starting';
}
