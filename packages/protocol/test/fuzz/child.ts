// Runs in a process of its own, so that its memory can be capped and measured. Prints how the cases ended.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { KafkaError } from '../../src/errors/kafka-error.ts';
import { batches, bombs, largeBatches, legacyBatches } from './batches.ts';
import { cutMessages, messages } from './messages.ts';

const [mode, rounds] = process.argv.slice(2);
const cases = { batches, largeBatches, legacyBatches, bombs, cutMessages, messages }[mode](Number(rounds));
// Most of the time would go into the stacks of expected errors.
Error.stackTraceLimit = 1;

const peakMib = () => process.resourceUsage().maxRSS / 1024;
const before = peakMib();
const endings = {};
let count = 0;
for (const attempt of cases) {
  let ending = 'read';
  try {
    await attempt();
  } catch (error) {
    if (!(error instanceof KafkaError)) throw error;
    ending = error.code;
  }
  endings[ending] = (endings[ending] ?? 0) + 1;
  // A zlib stream is not let go before the next turn of the event loop.
  if (++count % 10 === 0) await nextTurn();
}
console.log(JSON.stringify({ endings, grownMib: peakMib() - before }));
