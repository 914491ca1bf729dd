import type { ConsumerRunConfig } from '../../types/consumer.ts';

/** Instana wraps this constructor, and replaces the handlers in its argument. */
export default class Runner {
  readonly options: ConsumerRunConfig;

  constructor(options: ConsumerRunConfig) {
    this.options = options;
  }
}
