import { AdminError } from '@x/admin';
import { KafkaError } from '@x/protocol';

/** The items of a call that failed, each with its error. Rethrows a failure of the call as a whole. */
export function failuresOf<Item>(error: unknown, items: readonly Item[]): [Item, KafkaError][] {
  if (!(error instanceof AdminError) || error.code === 'TIMED_OUT' || error.code === 'CLUSTER_UNREACHABLE')
    throw error;
  return items.flatMap((item, index): [Item, KafkaError][] => {
    const result = error.results[index];
    return result?.status === 'rejected' ? [[item, result.reason]] : [];
  });
}

/** Most of KafkaJS's calls reject with the error of the first item that failed. */
export function firstFailure(error: unknown): unknown {
  if (!(error instanceof AdminError)) return error;
  return error.results.find((result) => result.status === 'rejected')?.reason ?? error;
}

export function failedWith(error: unknown, code: KafkaError['code']): boolean {
  return error instanceof KafkaError && error.code === code;
}
