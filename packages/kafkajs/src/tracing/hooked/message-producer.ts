import type { ProducerBatch, Sender } from '../../types/producer.ts';

interface Parts {
  write: Sender['sendBatch'];
  explain(error: unknown): unknown;
}

/**
 * Sentry rewrites the async function that is named `sendBatch` here, and Instana wraps both properties of the result.
 * So `send` calls the function and not the property.
 */
export default function createMessageProducer({ write, explain }: Parts): Sender {
  const sendBatch = async (batch: ProducerBatch) => {
    try {
      return await write(batch);
    } catch (error) {
      throw explain(error);
    }
  };
  return {
    sendBatch,
    send: async ({ topic, messages, acks, compression }) =>
      sendBatch({ acks, compression, topicMessages: [{ topic, messages }] }),
  };
}
