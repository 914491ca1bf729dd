import { type ConsumerRecord, KafkaError, messageOf, type RecordFailure } from '@x/protocol';

const SHARED_BUFFER =
  "A record's buffer holds other records too, so it must not be transferred or detached. Transfer a copy, " +
  'such as new Uint8Array(record.value). ';

export function closedError(): KafkaError {
  return new KafkaError('CLOSED', 'The consumer is closed. Make a new one to read again.');
}

export function misuse(problem: string): KafkaError {
  return new KafkaError('INVALID_STATE', problem);
}

export function alreadyReading(): Error {
  return misuse('This consumer is being read already. Use one poll, loop or run at a time.');
}

export function recordFailed(
  code: 'HANDLER_FAILED' | 'DESERIALIZATION_FAILED',
  { topic, partition, offset }: ConsumerRecord,
  cause: unknown,
  fate = 'It will be delivered again; to skip such records, give an onError that resolves, or a recovery.',
): KafkaError {
  return new KafkaError(
    code,
    `${code === 'HANDLER_FAILED' ? 'Handling' : 'Deserializing'} the record of topic "${topic}", ` +
      `partition ${partition}, offset ${offset} failed: ${messageOf(cause).replace(/\.$/, '')}. ` +
      (isFailedTransfer(cause) ? SHARED_BUFFER : '') +
      fate,
    { topic, partition, offset, cause },
  );
}

function isFailedTransfer(error: unknown): boolean {
  return /Cannot transfer object|ArrayBuffer.*detach|detached ArrayBuffer/i.test(messageOf(error));
}

export function recoveryFailed(
  { record, error }: RecordFailure,
  cause: unknown,
  fate = 'The record is not done, and will be delivered again.',
): KafkaError {
  const { topic, partition, offset } = record;
  const sentence = (thrown: unknown) => messageOf(thrown).replace(/\.?$/, '.');
  return new KafkaError(
    'RECOVERY_FAILED',
    `The record of topic "${topic}", partition ${partition}, offset ${offset} has failed, and its copy could not be ` +
      `written. ${sentence(cause)} ${fate} It had failed with: ${sentence(error)}`,
    { topic, partition, offset, cause },
  );
}
