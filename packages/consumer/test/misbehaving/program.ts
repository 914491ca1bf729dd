import { WAYS } from './ways.ts';

/** One process: a consumer that turns from one way of reading to another until it is told to behave, or closed. */
export class Program {
  /** Counts the changes of what the consumer owns. */
  tenure = 0;
  member;
  #model;
  #behaves = false;

  constructor(model, coordinator, referee, ways) {
    this.#model = model;
    this.transport = model.connect();
    this.referee = referee;
    const commitsInHooks = this.chance(0.5);
    const hook = async () => {
      this.tenure++;
      if (commitsInHooks) await this.consumer.commit().catch(() => {});
    };
    this.consumer = this.transport.consumer({
      group: coordinator.group((member) => (this.member = member)),
      value: this.chance(0.3) ? { deserialize: async (bytes) => bytes } : undefined,
      prefetchBytes: this.pick([2_048, 65_536]),
      autoCommitIntervalMs: 20,
      fetchMaxWaitMs: 20,
      // To resolve is to give the record up, which splits a batch that has failed.
      onError: this.chance(0.3) ? (_error, record) => referee.finish(record) : undefined,
      onAssign: hook,
      onRevoke: hook,
    });
    this.ended = this.#read(ways.map((name) => WAYS[name]));
  }

  chance(probability) {
    return this.#model.random() < probability;
  }

  pick(items) {
    return items[Math.floor(this.#model.random() * items.length)];
  }

  sleep(mostMs) {
    return new Promise((resolve) => this.#model.clock.setTimer(this.#model.random() * mostMs, resolve));
  }

  behave() {
    this.#behaves = true;
    this.consumer.resume();
  }

  /** Closes as on SIGTERM, or from somewhere that the consumer cannot tell from its own loop. */
  close() {
    let closed = Promise.resolve();
    const close = () => {
      this.isClosing = true;
      closed = this.consumer.close().catch(() => {});
    };
    if (this.chance(0.5)) close();
    else process.once('simulated-signal', close).emit('simulated-signal');
    return Promise.all([closed, this.ended]);
  }

  work(record) {
    return this.batch()(record);
  }

  /** The function that works on records which have just been delivered. It takes time, and may throw. */
  batch() {
    const { member, referee } = this;
    const evictions = member?.evictions;
    return async (record) => {
      const end = referee.begin(member, () => member.evictions === evictions, record);
      await this.sleep(this.chance(0.05) ? 40 : 4);
      end();
      if (!this.#behaves && this.chance(0.04)) throw Object.assign(new Error('A blip.'), { record });
      referee.finish(record);
    };
  }

  /** Has the record come again. */
  rewind(record) {
    if (this.consumer.rewind) this.consumer.rewind();
    else if (this.consumer.position(record)) this.consumer.seek(record);
  }

  /** Gives up one record that has failed. */
  skip(record) {
    this.referee.finish(record);
    if (!this.isClosing && this.consumer.position(record))
      this.consumer.seek({ ...record, offset: record.offset + 1 });
  }

  /** Seeks back a little, or skips to the end of the log. */
  seekAbout(record) {
    const log = this.#model.logs[record.partition];
    if (this.chance(0.7)) this.consumer.seek({ ...record, offset: Math.max(0, record.offset - 3) });
    else if (log.timestamp === record.timestamp) {
      this.referee.skipTo(record, log.end);
      this.consumer.seek({ ...record, offset: log.end });
    }
  }

  /** Ends a loop that waits for a record at some point, as a timeout would. */
  untilQuiet(iterator) {
    const next = async () => {
      let isWaiting = true;
      this.sleep(100).then(() => isWaiting && iterator.return());
      return iterator.next().finally(() => (isWaiting = false));
    };
    return {
      next,
      return: () => iterator.return(),
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  async #read(ways) {
    const { consumer } = this;
    while (!this.isClosing && !this.#behaves) {
      await this.pick(ways)(this).catch((error) => this.#note(error));
      if (this.chance(0.5)) await this.sleep(10);
      else await new Promise(setImmediate);
    }
    while (!this.isClosing) await consumer.run((record) => this.work(record)).catch(() => this.sleep(10));
  }

  /** A mistake in the simulation or in the consumer must not pass for one of the program's own failures. */
  #note(error) {
    if (!error.record && !error.code) this.referee.violations.push(error.stack);
  }
}
