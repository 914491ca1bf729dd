import { KafkaError, messageOf, type SerdeContext } from '@x/protocol';

/** `reason` never quotes the record, which may be private. */
export function unreadable({ field, topic }: SerdeContext, reason: string, cause?: unknown): KafkaError {
  const message = `Cannot deserialize a ${field} from topic ${JSON.stringify(topic)}: ${sentence(reason)}`;
  return new KafkaError('DESERIALIZATION_FAILED', message, { topic, cause });
}

export function unwritable({ field, topic }: SerdeContext, reason: string, cause?: unknown): KafkaError {
  const message = `Cannot serialize a ${field} for topic ${JSON.stringify(topic)}: ${sentence(reason)}`;
  return new KafkaError('SERIALIZATION_FAILED', message, { topic, cause });
}

/** Runs a step that compiles a schema, and names that schema in whatever a library throws. */
export function compiling<T>(what: string, compile: () => T): T {
  try {
    return compile();
  } catch (cause) {
    if (cause instanceof KafkaError) throw cause;
    throw new KafkaError('INVALID_SCHEMA', `${what} cannot be used: ${sentence(messageOf(cause))}`, {
      cause,
    });
  }
}

/** Words from a server or a library end up in terminals and logs, so they are cut short and lose control characters. */
export function sentence(text: string): string {
  const plain = text.replace(/\p{Cc}+/gu, ' ').trim();
  return plain.length > 600 ? `${plain.slice(0, 600)}...` : plain.replace(/\.?$/, '.');
}
