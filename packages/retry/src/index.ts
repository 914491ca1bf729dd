export { type DeadLetter, readDeadLetter } from './headers.ts';
export { DeadLetters, type DeadLettersOptions, RetryTopics, type RetryTopicsOptions } from './recoveries.ts';
export { type ReplayOptions, replayDeadLetters } from './replay.ts';
