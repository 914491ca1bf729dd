import { KafkaError } from '@x/protocol';
import { partitionName } from '@x/shared';
import type { AcquiredRecord } from './fetching/acquired-record.ts';
import type { DeliveryLimit } from './fetching/delivery-limit.ts';

type Records = readonly AcquiredRecord[];

/** For records whose lock was lost or whose acknowledgement failed. `isLast` holds for all of them or for none. */
export function lossError(groupId: string, records: Records, cause: KafkaError, isLast: boolean): KafkaError {
  const problem = isLast
    ? 'has no verdict on these records, which were on their last delivery'
    : 'may deliver these records again';
  const message = `Share group "${groupId}" ${problem}: ${placesOf(records)}. ${cause.message}`;
  return new KafkaError('ACKNOWLEDGEMENT_FAILED', message, { cause, ...placeOf(records) });
}

/** For records whose last delivery has ended with neither an accept nor a reject. */
export function dropError(groupId: string, records: Records, { known }: DeliveryLimit): KafkaError {
  const message =
    known === undefined
      ? `Share group "${groupId}" drops these records, unless its delivery limit is above Kafka's default`
      : `Share group "${groupId}" drops these records at its limit of ${known} deliveries`;
  return new KafkaError('DELIVERY_LIMIT_REACHED', `${message}: ${placesOf(records)}.`, placeOf(records));
}

/** The sentence that says what becomes of a record whose handler or serde has failed. */
export function fateOf({ ackType, deliveryCount }: AcquiredRecord, limit: DeliveryLimit): string {
  if (ackType === 'accept' || ackType === 'reject')
    return `Its verdict was already "${ackType}", and stands.`;
  const advice = 'to skip such records, give an onError that resolves, or a recovery.';
  if (limit.known !== undefined) {
    return limit.isLast(deliveryCount)
      ? `This was the last of its ${limit.known} deliveries, so the group drops it.`
      : `It will be delivered again; ${advice}`;
  }
  return `This was its delivery ${deliveryCount}, and the group drops it if that is its limit; ${advice}`;
}

function placesOf(records: Records): string {
  const places = records.slice(0, 3).map((each) => `${partitionName(each.partitionId)} at ${each.offset}`);
  const more = records.length > places.length ? ` and ${records.length - places.length} more` : '';
  return places.join(', ') + more;
}

function placeOf([first]: Records) {
  return { topic: first?.partitionId.topic, partition: first?.partitionId.partition, offset: first?.offset };
}
