// Never published: each package that uses a helper gets its own copy in its build. So no helper keeps state that two
// packages must share, and no class from here is checked with `instanceof` across packages.
export { Alarm } from './alarm.ts';
export { applicationTime, repeat, systemClock, timeoutSignal } from './clock.ts';
export { commitParts } from './commit-parts.ts';
export { type EventChannel, eventChannel } from './events.ts';
export { javaHash } from './java-hash.ts';
export { murmur2 } from './murmur2.ts';
export { checkOptions, invalidOption, isPrintable, type Rule, type Rules, rule } from './options.ts';
export { byTopic, groupBy, PartitionMap, partitionName, withoutRecordEpoch } from './partitions.ts';
export { readAhead } from './read-ahead.ts';
export { nextTurn, queueMicrotask, setImmediate } from './real-time.ts';
export { isError, onAbort } from './realms.ts';
export { Backoff, retry } from './retry.ts';
export {
  abortable,
  abortError,
  type Deferred,
  deferred,
  handled,
  ignore,
  isPromiseLike,
  restate,
  sleep,
} from './waiting.ts';
export { takeRecords, youngList } from './young.ts';
