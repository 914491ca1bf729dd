import type { Retry } from '../client/retry.ts';
import { retriedIfMissing, translate } from '../client/translate.ts';
import createMessageProducer from '../tracing/hooked/message-producer.ts';
import type { Sender } from '../types/producer.ts';

export function senderOf(retry: Retry, write: Sender['sendBatch']): Sender {
  return createMessageProducer({
    write,
    explain: (error) => retriedIfMissing(translate(error, retry), retry),
  });
}
